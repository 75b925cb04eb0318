import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Config } from './config.ts';
import { notChecked } from './exit.ts';
import { warn } from './messages.ts';
import { describeError } from './remedies.ts';
import { urlOfSource } from './source.ts';
import { statsIfPresent } from './used-files.ts';

const USUAL_FOLDERS = ['.', 'public', 'static', 'app', 'src', 'src/app', 'web', 'www', 'wwwroot'];
const NEARLY_THE_NAME = /^robots?\.te?xt(\.txt)?$/i;
const OTHER_ENDING =
  /\.(?:ya?ml|json|toml|ini|conf|mdx?|rst|[cm]?[jt]sx?|py|rb|php|go|sh|csv|log)$/i;

/** The sources that the user typed, or else the config's, or else the files in the usual places. */
export function sourcesFrom(typed: readonly string[], config: Config | undefined): string[] {
  if (typed.length > 0) return [...new Set(typed)];
  if (config?.lint?.sources?.length) {
    return config.lint.sources.map((source) => {
      const path = isAbsolute(source) ? source : join(dirname(config.path), source);
      return existsSync(path) || !urlOfSource(source) ? path : source;
    });
  }
  const found = USUAL_FOLDERS.filter((folder) => existsSync(`${folder}/`)).flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => NEARLY_THE_NAME.test(name))
      .map((name) => join(folder, name)),
  );
  if (found.length > 0) return found;
  const folders = USUAL_FOLDERS.slice(1).join(', ');
  throw new Error(`Found no robots.txt in this folder, nor in ${folders}. Name one.`);
}

export function warnOfMisnamedFile(path: string): void {
  const name = basename(path);
  if (name === 'robots.txt' || !NEARLY_THE_NAME.test(name)) return;
  warn(`Crawlers ask only for robots.txt, in lower case. Rename ${path} before you publish it.`);
}

/** A config or a README can be full of rules, and tidying it as robots.txt would ruin it. */
export function refuseToRewriteOtherFile(path: string): void {
  const ending = OTHER_ENDING.exec(path)?.[0];
  if (ending) throw new Error(`Left ${path} alone: a ${ending} file is not a robots.txt file.`);
  if (statsIfPresent(path)?.isFIFO())
    throw new Error(`Cannot rewrite ${path}: it is a pipe, not a file.`);
}

/** A source that fails is reported, and does not stop the others. */
export async function forEachSource(
  sources: readonly string[],
  handle: (source: string) => Promise<void>,
): Promise<void> {
  for (const source of sources) await handle(source).catch(reportFailure);
}

export function reportFailure(error: Error): void {
  notChecked(describeError(error));
}
