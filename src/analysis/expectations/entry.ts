import { isMapping } from '../../common/is-mapping.ts';
import { type Dialect, dialects } from '../../crawlers/dialects.ts';
import { SENT_PATH, SENT_QUERY, spellText } from '../../match/escapes.ts';
import { END, patternOfText } from '../../match/pattern.ts';
import { pathOf } from '../../match/scope.ts';
import { MAX_PATH_BYTES, splitUrl, UrlError } from '../../match/url.ts';
import { instancesOf } from '../instances.ts';
import { joinedPathsAdvice, joinedPathsIn, unescapeSeparators } from '../joined-paths.ts';
import type { Doubt } from './doubts.ts';
import { type Keys, quoted, refuse, type Value } from './mistakes.ts';

/** A URL or a pattern; or a `rule`, for just the URLs that each crawler matches with such a line. */
export type EntryValue = string | { readonly rule: string };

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

export function entryOf({ value, keys }: Value): Entry {
  if (isMapping(value) && Object.keys(value).join() === 'rule') return ruleEntry(value.rule, keys);
  if (typeof value !== 'string' || value.trim() === '') {
    refuse(keys, 'An entry is a path such as /about, or a pattern such as /admin/*.');
  }
  const text = value.trim().replace(/^((?:https?:\/\/)?)(?![/*])[^/?#]*@/i, '$1');
  const paths = joinedPathsIn(text);
  if (!paths) return urlEntry(text, keys);
  // A later URL may hold a password too.
  const hide = (each: string) => each.replace(/(?<=:\/\/)[^/?#]*@/g, '');
  const message = `${quoted(hide(text))} ${joinedPathsAdvice(paths.map(hide))}`;
  if (/\s/.test(text) || !/^[/*]/.test(text)) refuse(keys, message);
  const entry = urlEntry(text, keys);
  const [pattern = ''] = patternsOf(entry, dialects.rfc);
  return { ...entry, doubt: { keys, message, pattern } };
}

function ruleEntry(text: unknown, keys: Keys): Entry {
  if (typeof text !== 'string' || !/^[/*][^#\r\n]*$/.test(text)) {
    refuse(keys, 'A "rule" is the value of one Allow or Disallow line, such as /admin/.');
  }
  return { text, keys, origin: undefined, path: undefined, spellings: [text] };
}

function urlEntry(text: string, keys: Keys): Entry {
  const url = unescapeSeparators(text);
  const start = ORIGIN.exec(url)?.[0];
  const rest = start ? url.slice(start.length).replace(/^(?!\/)/, '/') : url;
  const fault = faultOf(rest, start);
  if (fault) refuse(keys, `${quoted(text)} ${fault}`);
  try {
    const origin = start && splitUrl(start).origin;
    if (!rest.includes('*')) {
      return { text, keys, origin, path: splitUrl(rest.replace(/\$$/, '')).path, spellings: [] };
    }
    const spellings = spellingsOf(rest).filter((spelling) => instancesOf(spelling).length > 0);
    if (spellings.length === 0)
      refuse(keys, `No URL, as crawlers send it, matches ${quoted(text)}.`);
    return { text, keys, origin, path: undefined, spellings };
  } catch (error) {
    if (error instanceof UrlError) refuse(keys, error.message);
    throw error;
  }
}

function faultOf(rest: string, origin: string | undefined): string | undefined {
  if (origin?.includes('*')) return 'has a * in its host, but a file covers only one host.';
  if (!/^[/*]/.test(rest)) return 'must start with /, or with https:// for a full URL.';
  if (rest.length > MAX_PATH_BYTES)
    return `is longer than any URL, which has at most ${MAX_PATH_BYTES} bytes.`;
  if (rest.includes('#')) return 'has a #, and crawlers never send that or what follows it.';
  if (/\p{Cc}|\s(?:\/|https?:\/\/)/u.test(rest)) {
    return 'looks like several entries. Write them as a list, or the space as %20.';
  }
  return /\$\*+$/.test(rest)
    ? 'has a * after its $. Remove one, or write a real dollar sign as %24.'
    : undefined;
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
