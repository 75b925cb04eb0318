import { isSpelling, SITEMAP_SPELLINGS, startingWith } from './keys.ts';
import { kindOfLine, readLine, type Syntax } from './line.ts';
import {
  type CleanParam,
  type RequestRate,
  readCleanParam,
  readContentSignal,
  readContentUsage,
  readRequestRate,
  readSeconds,
  readTimeWindow,
  type TimeWindow,
  type UsageStatement,
} from './record-values.ts';
import { OTHER } from './scan.ts';
import type { Source } from './source.ts';
import { textOf } from './text.ts';

type Meaning =
  | { readonly type: 'sitemap' | 'host' | 'license' }
  | { readonly type: 'crawl-delay'; readonly seconds: number }
  | ({ readonly type: 'request-rate' } & RequestRate)
  | ({ readonly type: 'visit-time' } & TimeWindow)
  | ({ readonly type: 'clean-param' } & CleanParam)
  | ({ readonly type: 'content-signal' | 'content-usage' } & UsageStatement)
  /** A known key whose value is not well formed, and a key that is not known. */
  | { readonly type: 'invalid' | 'unknown' };

/** Any `key: value` line but User-agent, Allow and Disallow. Key and value are as written. */
export type RobotsRecord = Meaning & {
  readonly key: string;
  readonly value: string;
  readonly line: number;
};

export type RecordOf<Type extends RobotsRecord['type']> = RobotsRecord & { readonly type: Type };

export function recordsOfType<Type extends RobotsRecord['type']>(
  records: readonly RobotsRecord[],
  type: Type,
): RecordOf<Type>[] {
  return records.filter((record): record is RecordOf<Type> => record.type === type);
}

/** For the records that belong to a group: Crawl-delay, Content-Signal and the like, Request-rate, Visit-time and License. */
export const canStartGroupRecord = startingWith('crvl');

/** Reads the line with this zero-based index, if it is a record. */
export function readRecord(
  source: Source,
  index: number,
  syntax: Syntax,
): RobotsRecord | undefined {
  const line = kindOfLine(source, index, syntax) === OTHER && readLine(source, index, syntax);
  if (!line) return undefined;
  const key = textOf(source.bytes, line.keyStart, line.keyEnd);
  const value = textOf(source.bytes, line.valueStart, line.valueEnd);
  const name = key.toLowerCase();
  const meaning = meaningOf(
    isSpelling(name, SITEMAP_SPELLINGS, syntax.keys) ? 'sitemap' : name,
    value,
  );
  return { ...(meaning ?? { type: 'invalid' }), key, value, line: index + 1 };
}

function meaningOf(type: string, value: string): Meaning | undefined {
  const typed = <Type extends string, Fields>(name: Type, fields: Fields | undefined) =>
    fields && { type: name, ...fields };
  switch (type) {
    case 'sitemap':
    case 'host':
    case 'license':
      return value === '' ? undefined : { type };
    case 'crawl-delay': {
      const seconds = readSeconds(value);
      return seconds === undefined ? undefined : { type, seconds };
    }
    case 'request-rate':
      return typed(type, readRequestRate(value));
    case 'visit-time':
      return typed(type, readTimeWindow(value));
    case 'clean-param':
      return typed(type, readCleanParam(value));
    case 'content-signal':
      return typed(type, readContentSignal(value));
    case 'content-usage':
      return typed(type, readContentUsage(value));
    default:
      return { type: 'unknown' };
  }
}
