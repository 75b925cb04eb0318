import { escapeSeparators, joinedPathsIn } from '../analysis/joined-paths.ts';
import { dialects } from '../crawlers/dialects.ts';
import { crawlers } from '../crawlers/registry.ts';
import type { Document, KeyLine } from '../lint/document.ts';
import { namesInValue } from '../match/agent-names.ts';
import { SENT_PATH, spell } from '../match/escapes.ts';
import type { RobotsRecord } from '../syntax/records.ts';
import { refusalOf, refuse } from './findings.ts';
import { customLines, signalLines } from './record-lines.ts';
import { addressValue, agentValue, joinedNamesIn, patternValue } from './values.ts';

/*
 * What single lines of a file become in a config. Each function asks the generator's own checks,
 * which throw a `ConfigError` for a line that no config can hold.
 */

const NAMES_GOOGLE_READS = new Set([
  '*',
  ...crawlers
    .filter(({ dialect }) => dialect === 'google')
    .flatMap(({ tokens }) => tokens.map((token) => token.toLowerCase())),
]);

/** `Googlebot/2.1` becomes `Googlebot`, since the generator refuses a name that Google mistakes. */
export function agentsOf({ value }: KeyLine): string[] {
  const written = value.text
    .split(',')
    .filter((name) => name.trim() !== '')
    .flatMap((name) => joinedNamesIn(name.trim()) ?? name);
  return (written.length > 0 ? written : ['']).map((each) => {
    const name = agentValue({ value: each, place: [] });
    const [token = ''] = namesInValue(name, dialects.google);
    return NAMES_GOOGLE_READS.has(token.toLowerCase()) ? token : name;
  });
}

export function patternOfLine({ value }: KeyLine, { bytes }: Document): string {
  // Turning such a rule into a path would block what has always been crawled.
  if (!/^[/*]/.test(value.text)) refuse([], 'matches-nothing');
  const isText = !/[\p{Cc}\u2028\u2029\ufffd]|\s$/u.test(value.text);
  const pattern = asOneValue(isText ? value.text : spell(bytes, value.start, value.end, SENT_PATH));
  patternValue({ value: pattern, place: [] }, undefined);
  return pattern;
}

/** Crawlers read `/a, /b` as one path, so the config must not take it for two. */
export const asOneValue = (text: string): string =>
  escapeSeparators(joinedPathsIn(text) ? text.replace(/\s/g, encodeURIComponent) : text);

export type FileSetting = 'sitemap' | 'host' | 'cleanParam';
export type GroupSetting = 'contentSignal' | 'contentUsage' | 'license';

export const FILE_SETTINGS: Partial<Record<RobotsRecord['type'], FileSetting>> = {
  sitemap: 'sitemap',
  host: 'host',
  'clean-param': 'cleanParam',
};

/** The setting that is made for a record, or else `other`, which writes it as it stands. */
export function settingOf(
  { type, key, value }: RobotsRecord,
  isInGroup: boolean,
  site: string | undefined,
): GroupSetting | 'other' {
  if (type === 'license' && !refusalOf(() => addressValue({ value, place: [] }, site))) return type;
  // At the top level, these settings would go into every group.
  if (isInGroup && (type === 'content-signal' || type === 'content-usage')) {
    const setting = type === 'content-signal' ? 'contentSignal' : 'contentUsage';
    if (!refusalOf(() => signalLines({ [setting]: value }, [], site))) return setting;
  }
  if (/\s/.test(key)) refuse([], 'no-key');
  if (value === '') refuse([], 'no-value');
  customLines({ other: { [key]: value } }, []);
  return 'other';
}
