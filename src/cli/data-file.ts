import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../common/message-of.ts';
import { nameOfInput, readWholeFile } from './input.ts';

export const MAX_MEGABYTES = 2;

export interface DataFileOptions {
  /** Whether a JavaScript file may be run. Only a command that the user typed should allow it. */
  readonly mayRunCode: boolean;
}

export interface DataFile {
  readonly data: unknown;
  /** The file's name, with the line of the value at these keys where that is known. */
  placeOf(keys: readonly unknown[]): string;
}

export const isCode = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

/** Reads JSON, YAML, or the default export of a JavaScript module. */
export async function readDataFile(path: string, options: DataFileOptions): Promise<DataFile> {
  const octets = await readWholeFile(path, MAX_MEGABYTES);
  if (!isCode(path)) return (await import('./yaml.ts')).parseYaml(octets, nameOfInput(path));
  if (!options.mayRunCode)
    throw new Error(`${path} is code, which is not run here. Use JSON or YAML.`);
  const module = await import(pathToFileURL(resolve(path)).href).catch((error: unknown) => {
    throw new Error(`Cannot run ${path}: ${messageOf(error)}`);
  });
  if (module.default === undefined) throw new Error(`${path} has no default export.`);
  return { data: await module.default, placeOf: () => path };
}
