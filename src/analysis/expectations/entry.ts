import { type Dialect, dialects } from '../../crawlers/dialects.ts';
import { SENT_PATH, SENT_QUERY, spellText } from '../../match/escapes.ts';
import { END, patternOfText } from '../../match/pattern.ts';
import { pathOf } from '../../match/scope.ts';
import { MAX_PATH_BYTES, splitUrl, UrlError } from '../../match/url.ts';
import { instancesOf } from '../instances.ts';
import { joinedPathsIn, unescapeSeparators } from '../joined-paths.ts';
import type { Doubt } from './doubts.ts';
import { ExpectationError, type Keys, refuse, remarkAt, type Value } from './mistakes.ts';
import type { EntryValue } from './shape.ts';

/** One value of `allowed`, `blocked` or `except`. */
export interface Entry {
  /** As written, less any password. */
  readonly text: string;
  readonly keys: Keys;
  readonly origin: string | undefined;
  /** The path as a crawler sends it, if the entry is one URL. */
  readonly path: string | undefined;
  /** If it has a `*`, the ways in which a crawler may send it. */
  readonly spellings: readonly string[];
  /** Set if it looks like several entries. */
  readonly doubt?: Doubt;
}

const ORIGIN = /^https?:\/\/[^/?#]*/i;

export function entryOf({ value, keys }: Value<EntryValue>): Entry {
  if (typeof value !== 'string') return ruleEntry(value.rule, keys);
  const text = value.trim().replace(/^((?:https?:\/\/)?)(?![/*])[^/?#]*@/i, '$1');
  const paths = joinedPathsIn(text);
  if (!paths) return urlEntry(text, keys);
  // A later URL may hold a password too.
  const hide = (each: string) => each.replace(/(?<=:\/\/)[^/?#]*@/g, '');
  const remark = remarkAt(keys, 'joined-paths', { text: hide(text), paths: paths.map(hide) });
  if (/\s/.test(text) || !/^[/*]/.test(text)) throw new ExpectationError([remark]);
  const entry = urlEntry(text, keys);
  const [pattern = ''] = patternsOf(entry, dialects.rfc);
  return { ...entry, doubt: { remark, pattern } };
}

function ruleEntry(text: string, keys: Keys): Entry {
  if (!/^[/*][^#\r\n]*$/.test(text)) refuse(keys, 'not-a-rule');
  return { text, keys, origin: undefined, path: undefined, spellings: [text] };
}

function urlEntry(text: string, keys: Keys): Entry {
  const url = unescapeSeparators(text);
  const start = ORIGIN.exec(url)?.[0];
  const rest = start ? url.slice(start.length).replace(/^(?!\/)/, '/') : url;
  if (start?.includes('*')) refuse(keys, 'wildcard-host', { text });
  if (!/^[/*]/.test(rest)) refuse(keys, 'no-leading-slash', { text });
  if (rest.length > MAX_PATH_BYTES) refuse(keys, 'too-long', { text, bytes: MAX_PATH_BYTES });
  if (rest.includes('#')) refuse(keys, 'fragment', { text });
  if (/\p{Cc}|\s(?:\/|https?:\/\/)/u.test(rest)) refuse(keys, 'several-entries', { text });
  if (/\$\*+$/.test(rest)) refuse(keys, 'wildcard-after-end', { text });
  try {
    const origin = start && splitUrl(start).origin;
    if (!rest.includes('*')) {
      return { text, keys, origin, path: splitUrl(rest.replace(/\$$/, '')).path, spellings: [] };
    }
    const spellings = spellingsOf(rest).filter((spelling) => instancesOf(spelling).length > 0);
    if (spellings.length === 0) refuse(keys, 'matches-no-url', { text });
    return { text, keys, origin, path: undefined, spellings };
  } catch (error) {
    if (error instanceof UrlError) refuse(keys, 'bad-url', { reason: error.message });
    throw error;
  }
}

/** A few characters are escaped only in a path or only in a query, and any `*` may hide the `?`. */
function spellingsOf(pattern: string): string[] {
  const mark = pattern.includes('?') ? pattern.indexOf('?') : pattern.length;
  const queryStarts = [...pattern.slice(0, mark).matchAll(/\*[^*]*?['^`{}]/g)].map(
    ({ index }) => index,
  );
  return [mark, ...queryStarts].map(
    (at) => spellText(pattern.slice(0, at), SENT_PATH) + spellText(pattern.slice(at), SENT_QUERY),
  );
}

/** Normalised patterns that together match just the entry's URLs. */
export function patternsOf({ path, spellings }: Entry, dialect: Dialect): string[] {
  if (path !== undefined) return [pathOf(path, '', dialect) + END];
  return [...new Set(spellings.map((spelling) => patternOfText(spelling, dialect)))];
}
