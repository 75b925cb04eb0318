import { existsSync } from 'node:fs';
import type { Keys } from '../../analysis/expectations/mistakes.ts';
import type { RobotsFile } from '../../check/robots-file.ts';
import { messageOf } from '../../common/message-of.ts';
import { withoutLogin } from '../../urls/login.ts';
import type { Config } from '../config.ts';
import { type DataFile, nearestLine } from '../data-file.ts';
import { problemsOf } from '../file-warnings.ts';
import { STANDARD_INPUT } from '../input.ts';
import type { NetworkOptions } from '../network-options.ts';
import { sourcesFrom, warnOfMisnamedFile } from '../robots-sources.ts';
import { readSources, urlOfSource } from '../source.ts';

const DEFAULT_NAME = 'expectations.yaml';
const USUAL_NAMES = [DEFAULT_NAME, 'expectations.yml', 'expectations.json'];

export const hasDataEnding = (path: string): boolean => /\.(?:ya?ml|json)$/i.test(path);

export function expectationsPath(typed: string | undefined): string {
  if (typed === undefined) {
    const found = USUAL_NAMES.filter((name) => existsSync(name));
    if (found.length > 1) throw new Error(`Found ${found.join(' and ')}. Name one.`);
    return found[0] ?? DEFAULT_NAME;
  }
  if (hasDataEnding(typed) || !(/\.txt$/i.test(typed) || urlOfSource(typed))) return typed;
  throw new Error(
    `The argument is the file of expectations. To test ${withoutLogin(typed)}, put --robots before it.`,
  );
}

/** The project's one file, or else its site. */
export function defaultSource(config: Config | undefined, site: string | undefined): string {
  let sources: string[];
  try {
    sources = sourcesFrom([], config);
  } catch (error) {
    if (site) return site;
    throw new Error(`${messageOf(error)} Put --robots before it.`);
  }
  const [source = STANDARD_INPUT, ...others] = sources;
  if (others.length === 0) return source;
  throw new Error(`Found ${sources.map(withoutLogin).join(' and ')}. Choose one with --robots.`);
}

/** The file, and why it is none if the site says that it has none. An outage is an error. */
export async function readRobots(
  source: string,
  options: NetworkOptions,
): Promise<{ file: RobotsFile; absence?: string }> {
  const [file] = await readSources([source], options);
  const { fetch, state } = file;
  if (!fetch) warnOfMisnamedFile(source);
  if (state === 'rules' || state === 'other-content') return { file };
  if (state === 'missing') {
    return { file, absence: `${fetch?.message}, so the site has no robots.txt file` };
  }
  const effects = state === 'no-answer' ? [] : (file.failureFor('Googlebot')?.notes ?? []);
  throw new Error(['Could not fetch the file:', problemsOf(file), ...effects].join(' '));
}

/** The file and line of a value. One that is missing, or reached by an alias, has its parent's. */
export function placeIn(file: DataFile, keys: Keys): { source: string; line: number } {
  return { source: file.name, line: nearestLine(file, keys) ?? file.lineOf([]) ?? 1 };
}
