import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Option } from 'commander';
import { isMapping } from '../common/is-mapping.ts';
import type { Settings } from './config-schema.ts';
import { type DataFile, type DataFileOptions, isCode, placeOf, readDataFile } from './data-file.ts';
import { siteOrigin } from './source.ts';

const ENDINGS = ['json', 'yaml', 'yml', 'js', 'mjs', 'cjs', 'ts', 'mts', 'cts'];
const NAMES = ENDINGS.map((ending) => `robotskit.config.${ending}`);

export interface Config extends Settings, DataFile {
  readonly path: string;
}

export interface ConfigOptions extends DataFileOptions {
  /** The file that the user named. */
  readonly path?: string | undefined;
  /** Where to look otherwise. Default: the working folder. */
  readonly folder?: string | undefined;
}

export const configOption = (): Option =>
  new Option(
    '-c, --config <file>',
    'project settings (default: robotskit.config.json, .yaml, .js or .ts)',
  );

/** The project's settings, if it has any. Without `mayRunCode`, a file of code is not looked for. */
export async function loadConfig(options: ConfigOptions): Promise<Config | undefined> {
  const path = options.path ?? findConfig(options);
  if (path === undefined) return undefined;
  const [file, { settingsIn }] = await Promise.all([
    readDataFile(path, options),
    import('./config-schema.ts'),
  ]);
  refuseLooseGenerateKeys(file);
  return { ...file, ...settingsIn(file), path };
}

/** The site that the project's own files belong to, for a command that was given no `--site`. */
export async function projectSite(path: string | undefined): Promise<string | undefined> {
  const site = (await loadConfig({ path, mayRunCode: true }))?.site;
  return site === undefined ? undefined : siteOrigin(site);
}

/** For a message about a URL on another site, since the user did not type this one. */
export const projectSiteNote = (path: string | undefined): string =>
  `The site comes from "site" in ${path ?? findConfig({ mayRunCode: true })}; --site gives another.`;

/** A config for `generate` alone, given the project file's name, has its keys one level too high. */
function refuseLooseGenerateKeys(file: DataFile): void {
  const keys = ['preset', 'block', 'noindex', 'sitemap', 'rules'];
  const loose = keys.find((key) => isMapping(file.data) && key in file.data);
  if (loose === undefined) return;
  const lintRules = loose === 'rules' ? ', or under "lint" if they are lint rules' : '';
  throw new Error(`${placeOf(file, [loose])}: move "${loose}" under a "generate" key${lintRules}.`);
}

function findConfig({ folder = '.', mayRunCode }: ConfigOptions): string | undefined {
  const found = NAMES.filter((name) => mayRunCode || !isCode(name))
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path));
  if (found.length > 1) throw new Error(`Found ${found.join(' and ')}. Keep only one of them.`);
  return found[0];
}
