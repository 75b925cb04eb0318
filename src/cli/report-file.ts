import { rmSync } from 'node:fs';
import { open, realpath, rename, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { redirectOutput, warn } from './output.ts';
import { writeError } from './write-file.ts';

const INTERRUPTED = 130;
// Commands read these without being told to.
const PROJECT_FILE = /^(?:robots\.txt|robotskit\.config\.\w+|expectations\.(?:ya?ml|json))$/;

/**
 * Sends the command's result to a file, and gives the function that completes it. The file is opened
 * first, to fail early, and replaces an older one only when whole.
 */
export async function openReport(path: string, inputs: readonly string[]) {
  const fail = (error: unknown): never => {
    throw writeError(path, error);
  };
  const target = await realpath(path).catch(() => path);
  const read = await Promise.all(inputs.map((input) => realpath(input).catch(() => undefined)));
  if (read.includes(target) || PROJECT_FILE.test(basename(path))) {
    throw new Error(`--output is for the report, which would replace ${path}. Give another name.`);
  }
  const existing = await stat(target).catch(() => undefined);
  // A pipe or a device cannot be replaced.
  const isDirect = existing !== undefined && !existing.isFile();
  const partial = isDirect ? path : `${target}.${process.pid}.partial`;
  const file = await open(partial, 'w', existing?.mode).catch(fail);
  if (!isDirect) process.once('exit', () => rmSync(partial, { force: true }));
  process.once('SIGINT', () => {
    // A command that listens for Ctrl-C itself still has a report to write.
    if (process.listenerCount('SIGINT') === 0) process.exit(INTERRUPTED);
  });
  redirectOutput((text) => file.writeFile(text).catch(fail));
  return async (): Promise<void> => {
    await file.close();
    if (!isDirect) await rename(partial, target).catch(fail);
    warn(`The report is in ${path}.`);
  };
}
