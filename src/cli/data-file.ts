import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../common/message-of.ts';
import { nameOfInput, readWholeFile } from './input.ts';
import type { DataFile } from './yaml.ts';

export type { DataFile };

export const MAX_MEGABYTES = 2;

export interface DataFileOptions {
  /** Whether a JavaScript file may be run. Only a command that the user typed should allow it. */
  readonly mayRunCode: boolean;
}

export const isCode = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

/** Reads JSON, YAML, or the default export of a JavaScript module. */
export async function readDataFile(path: string, options: DataFileOptions): Promise<DataFile> {
  const bytes = await readWholeFile(path, MAX_MEGABYTES);
  if (!isCode(path)) return (await import('./yaml.ts')).parseYaml(bytes, nameOfInput(path));
  if (!options.mayRunCode)
    throw new Error(`${path} is code, which is not run here. Use JSON or YAML.`);
  const module = await import(pathToFileURL(resolve(path)).href).catch((error: unknown) => {
    throw new Error(`Cannot run ${path}: ${reasonOf(error, path)}`);
  });
  if (module.default === undefined) throw new Error(`${path} has no default export.`);
  return { name: path, data: await module.default, lineOf: () => undefined };
}

/** As in `robots.yaml:3`, or the name alone where the line is not known. */
export const placeAt = (name: string, line: number | undefined): string =>
  line === undefined ? name : `${name}:${line}`;

export const placeOf = (file: DataFile, keys: readonly unknown[]): string =>
  placeAt(file.name, file.lineOf(keys));

/** The line of a value, or else of the nearest list or mapping around it, short of the whole file. */
export const nearestLine = (file: DataFile, keys: readonly unknown[]): number | undefined =>
  keys.length > 0 ? (file.lineOf(keys) ?? nearestLine(file, keys.slice(0, -1))) : undefined;

/** Node's own words for these two failures do not say what to do about a config. */
function reasonOf(error: unknown, path: string): string {
  const message = messageOf(error);
  if (/^Unknown file extension "\.[cm]?ts"/.test(message)) {
    return `Node ${process.versions.node} does not run TypeScript. Use Node 22.18 or later, or write the config and what it imports in JavaScript.`;
  }
  if (/^(?:Unexpected token 'export'|Cannot use import statement)/.test(message)) {
    const renamed = path.replace(/\.c?([jt]s)$/i, '.m$1');
    if (renamed !== path)
      return `Node reads it as CommonJS, which has no import or export. Rename it to ${renamed}.`;
  }
  return message;
}
