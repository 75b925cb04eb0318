import { type Diff, diffParsed } from '../analysis/diff.ts';
import { parse } from '../match/robots.ts';
import type { RobotsConfig } from './config.ts';
import { ConfigReader, type LeftOut } from './from-reader.ts';
import { generate } from './generate.ts';
import { siteOfConfig } from './values.ts';

export interface Conversion {
  readonly config: RobotsConfig;
  /** The file that the config gives. */
  readonly text: string;
  /** From the old file to `text`. The outcome `same` is a proof. */
  readonly diff: Diff;
  readonly leftOut: LeftOut[];
  /** On comments that moved or were not UTF-8, and paths run together. Each starts with their lines in the old file. */
  readonly notes: string[];
}

/**
 * Turns a robots.txt file into a config, and compares what that gives with the file. `site` is
 * needed only for relative sitemaps. Throws if the file is empty or is something else, such as HTML.
 *
 * @example configFrom('User-agent: *\nDisallow: /a').diff.outcome // 'same'
 */
export function configFrom(
  file: string | Uint8Array,
  options: { readonly site?: string | undefined } = {},
): Conversion {
  const site = siteOfConfig(options);
  const robots = parse(file, { url: site });
  const { config, leftOut, notes } = new ConfigReader(robots, site);
  const { text } = generate(config);
  const { diff } = diffParsed(robots, parse(text, { url: site }));
  return { config, text, diff, leftOut, notes };
}
