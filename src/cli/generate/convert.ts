import type { RobotsFile } from '../../check/robots-file.ts';
import { counted, shortened } from '../../common/words.ts';
import { ConfigError } from '../../generate/findings.ts';
import { type Conversion, configFrom } from '../../generate/from.ts';
import { NotRobotsTxtError } from '../../generate/from-kind.ts';
import { parse } from '../../match/robots.ts';
import { foundSomething, notChecked } from '../exit.ts';
import { insistOnRules } from '../file-warnings.ts';
import { warn } from '../messages.ts';
import type { NetworkOptions } from '../network-options.ts';
import { readSources, siteOrigin, urlOfSource } from '../source.ts';
import { type ConfigDestination, openConfigFile } from './config-file.ts';
import { MAX_LINES_NAMED, writeBeside } from './destination.ts';
import { differenceText } from './difference.ts';

export type ConvertOptions = NetworkOptions & ConfigDestination;

export async function convert(source: string, options: ConvertOptions): Promise<void> {
  if (/\.(?:ya?ml|json)$/i.test(source) && urlOfSource(source) === undefined) {
    throw new Error(
      `--from reads a robots.txt file. To use ${source} as the config, leave out --from.`,
    );
  }
  const [file] = await readSources([source], options);
  const output = await openConfigFile(options);
  if (file.fetch && file.fetch.result !== 'fetched') insistOnRules(file);
  const stated = options.site ?? file.site ?? (await output.projectSite());
  const conversion = conversionOf(file, stated === undefined ? undefined : siteOrigin(stated));
  await output.write(conversion.config);
  reportLosses(file, conversion);

  const { diff, text } = conversion;
  if (diff.outcome === 'same') {
    warn(`Proved equivalent: every crawler reads this config's file as it does ${file.name}.`);
  } else if (diff.outcome === 'unknown') {
    notChecked('The rules are too intricate to prove the config equivalent.');
  } else {
    foundSomething();
    warn(`Some crawlers would read this config's file differently from ${file.name}.`);
    await writeBeside(options, differenceText(diff, parse(file.bytes), parse(text)));
  }
}

function conversionOf({ name, bytes }: RobotsFile, site: string | undefined): Conversion {
  try {
    return configFrom(bytes, { site });
  } catch (error) {
    if (error instanceof NotRobotsTxtError) throw new Error(`${name} ${error.problem}`);
    if (error instanceof ConfigError) throw new Error(`Cannot convert ${name}: ${error.problem}`);
    throw error;
  }
}

function reportLosses({ name }: RobotsFile, { leftOut, notes }: Conversion): void {
  for (const { line, text, reason } of leftOut.slice(0, MAX_LINES_NAMED)) {
    warn(`${name}:${line}: left out "${shortened(text, 80)}": ${reason}`);
  }
  if (leftOut.length > MAX_LINES_NAMED) {
    warn(`Left out ${counted(leftOut.length - MAX_LINES_NAMED, 'more line')}.`);
  }
  for (const note of notes) warn(`${name}, ${note}`);
}
