import { isSpelling, kindOfKey, SITEMAP_SPELLINGS } from '../syntax/keys.ts';
import { readCleanParam, readContentSignal, readContentUsage } from '../syntax/record-values.ts';
import { OTHER } from '../syntax/scan.ts';
import {
  type ContentSignal,
  type ContentUsage,
  type OneOrMany,
  type Place,
  type Placed,
  placedEach,
  type RobotsConfig,
  type RuleConfig,
} from './config.ts';
import { refuse } from './findings.ts';
import { addressValue, lineValue, patternValue } from './values.ts';

/** One line of the output, and the setting that it comes from. A comment has `#` as its key. */
export interface OutputLine extends Placed {
  readonly key: string;
  /** Those that stand above an Allow or a Disallow. */
  readonly comments?: readonly OutputLine[];
}

const linesOf = <T>(
  key: string,
  values: OneOrMany<T> | undefined,
  place: Place,
  write: (each: Placed<T>) => string,
): OutputLine[] =>
  placedEach(values, place).map((each) => ({ key, value: write(each), place: each.place }));

export function commentLines(comment: RuleConfig['comment'], place: Place): OutputLine[] {
  return placedEach(comment, place).flatMap(({ value, place }) =>
    value
      .split(/\r\n|[\n\r\u2028\u2029]/)
      .map((line) => ({ key: '#', value: line.replace(/\p{Cc}/gu, ' ').trim(), place })),
  );
}

/** `above` is the place of the rule, and is empty for the top level. */
export function signalLines(
  { contentSignal, contentUsage }: RuleConfig,
  above: Place,
  site: string | undefined,
): OutputLine[] {
  return [
    ...linesOf('Content-Signal', contentSignal, [...above, 'contentSignal'], (each) =>
      statement(each, SIGNAL, site),
    ),
    ...linesOf('Content-Usage', contentUsage, [...above, 'contentUsage'], (each) =>
      statement(each, USAGE, site),
    ),
  ];
}

export function groupRecordLines(
  rule: RuleConfig,
  above: Place,
  site: string | undefined,
): OutputLine[] {
  const delay = rule.crawlDelay || undefined;
  return [
    ...linesOf('Crawl-delay', delay, [...above, 'crawlDelay'], ({ value }) =>
      value.toFixed(6).replace(/\.?0+$/, ''),
    ),
    ...signalLines(rule, above, site),
    ...licenseLines(rule, above, site),
    ...customLines(rule, above),
  ];
}

export function licenseLines({ license }: RuleConfig, above: Place, site: string | undefined) {
  return linesOf('License', license, [...above, 'license'], (each) => addressValue(each, site));
}

export function fileRecordLines(config: RobotsConfig, site: string | undefined): OutputLine[] {
  return [
    ...linesOf('Clean-param', config.cleanParam, ['cleanParam'], (each) =>
      readCleanParam(lineValue(each)) ? lineValue(each) : refuse(each.place, 'bad-clean-param'),
    ),
    ...linesOf('Host', config.host || undefined, ['host'], lineValue),
    ...linesOf('Sitemap', config.sitemap || undefined, ['sitemap'], (each) =>
      addressValue(each, site),
    ),
  ];
}

export function customLines({ other = {} }: RuleConfig, above: Place): OutputLine[] {
  return Object.entries(other).flatMap(([key, values]) => {
    const place = [...above, 'other', key];
    const name = key.toLowerCase();
    if (!/^\w[\w.-]*$/.test(key)) refuse(place, 'bad-record-key');
    if (kindOfKey(name, 'prefix') !== OTHER) refuse(place, 'record-key-like-rule');
    if (name === 'host' || isSpelling(name, SITEMAP_SPELLINGS, 'prefix'))
      refuse(place, 'file-wide-record');
    return linesOf(key, values, place, (each) => lineValue({ ...each, value: String(each.value) }));
  });
}

const SIGNAL = {
  labels: { search: 'search', aiInput: 'ai-input', aiTrain: 'ai-train', use: 'use' },
  words: { true: 'yes', false: 'no' },
  read: readContentSignal,
  sample: 'ai-train=no',
};
const USAGE = {
  labels: { search: 'search', aiUse: 'ai-use', trainAi: 'train-ai' },
  words: { true: 'y', false: 'n' },
  read: readContentUsage,
  sample: 'train-ai=n',
};

function statement(
  { value, place }: Placed<ContentSignal | ContentUsage | string>,
  { labels, words, read, sample }: typeof SIGNAL | typeof USAGE,
  site: string | undefined,
): string {
  const parts: string[] = [];
  if (typeof value === 'string') parts.push(lineValue({ value, place }));
  else {
    const path = patternValue({ value: value.path ?? '', place: [...place, 'path'] }, site);
    const pairs = Object.entries(labels).flatMap(([setting, label]) => {
      const answer = (value as Record<string, boolean | string | undefined>)[setting];
      return answer === undefined
        ? []
        : `${label}=${typeof answer === 'boolean' ? words[`${answer}`] : answer}`;
    });
    // Only a value that starts with a slash has a path.
    parts.push(path.replace(/^\*/, '/*'), pairs.join(', '));
  }
  const text = parts.join(' ').trim();
  const stated = Object.keys(read(text)?.preferences ?? {});
  if (stated.some((label) => Object.values(labels).includes(label))) return text;
  refuse(place, 'no-preference', { sample });
}
