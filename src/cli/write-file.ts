import { access, constants } from 'node:fs/promises';
import { causeOf, readWholeFile } from './input.ts';

const MAX_MEGABYTES = 32;

/** A file that is to be rewritten must be read to its end, where `readRobotsFile` stops early. */
export const readForRewriting = (path: string): Promise<Uint8Array> =>
  readWholeFile(path, MAX_MEGABYTES);

/** Replaces or creates a file in one step. Its mode, its owner and any link to it stay. */
export async function writeFile(path: string, content: string | Uint8Array): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  try {
    // Renaming over a read-only file would succeed.
    await access(path, constants.W_OK).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
    await writeAtomically(path, Buffer.from(content));
  } catch (error) {
    throw writeError(path, error);
  }
}

export const writeError = (path: string, error: unknown): Error =>
  new Error(`Cannot write ${path}: ${causeOf(error).replace('such file', 'such folder')}.`);
