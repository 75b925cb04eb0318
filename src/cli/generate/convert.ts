import { existsSync } from 'node:fs';
import { stringify } from 'yaml';
import { counted, shortened } from '../../common/words.ts';
import { configFrom } from '../../generate/from.ts';
import { parse } from '../../match/robots.ts';
import { projectSite } from '../config.ts';
import { isCode } from '../data-file.ts';
import { FOUND_SOMETHING, INCOMPLETE, raiseExitCode } from '../exit.ts';
import { insistOnRules } from '../file-warnings.ts';
import type { NetworkOptions } from '../network-options.ts';
import { warn, write } from '../output.ts';
import { readSources, siteOrigin } from '../source.ts';
import { writeFile } from '../write-file.ts';
import { type Destination, writeBeside } from './destination.ts';
import { differenceText } from './difference.ts';

export interface ConvertOptions extends NetworkOptions, Destination {
  site?: string;
  config?: string;
  format?: 'yaml' | 'json';
}

const MAX_LINES_NAMED = 20;

export async function convert(source: string, options: ConvertOptions): Promise<void> {
  const { output } = options;
  if (output !== undefined && (isCode(output) || /\.txt$/i.test(output))) {
    throw new Error('--from writes a config, so give -o a name that ends in .yaml or .json.');
  }
  if (output !== undefined && existsSync(output) && !options.force) {
    throw new Error(`${output} exists. To replace it, use --force.`);
  }
  const [file] = await readSources([source], options);
  insistOnRules(file);
  const site =
    options.site === undefined
      ? (file.site ?? (await projectSite(options.config)))
      : siteOrigin(options.site);
  const { config, text, diff, leftOut } = configFrom(file.octets, { site });

  // The project's own file has the config under a key.
  const data = /(?:^|[\\/])robotskit\.config\./.test(output ?? '') ? { generate: config } : config;
  const isJson = options.format ? options.format === 'json' : /\.json$/i.test(output ?? '');
  const printed = isJson
    ? `${JSON.stringify(data, null, 2)}\n`
    : stringify(data, { lineWidth: 0, aliasDuplicateObjects: false });
  await (output === undefined ? write(printed) : writeFile(output, printed));

  for (const { line, text, reason } of leftOut.slice(0, MAX_LINES_NAMED)) {
    warn(`${file.name}:${line}: left out "${shortened(text, 80)}": ${reason}`);
  }
  if (leftOut.length > MAX_LINES_NAMED) {
    warn(`Left out ${counted(leftOut.length - MAX_LINES_NAMED, 'more line')}.`);
  }
  if (diff.outcome === 'same') {
    return warn(
      `Proved equivalent: every crawler reads this config's file as it does ${file.name}.`,
    );
  }
  if (diff.outcome === 'unknown') {
    raiseExitCode(INCOMPLETE);
    return warn('The rules are too intricate to prove the config equivalent.');
  }
  raiseExitCode(FOUND_SOMETHING);
  warn(`Some crawlers would read this config's file differently from ${file.name}.`);
  await writeBeside(options, differenceText(diff, parse(file.octets), parse(text)));
}
