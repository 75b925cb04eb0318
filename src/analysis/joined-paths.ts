import { shortened } from '../common/words.ts';

// What people put between the items of a list, with the dash of a misplaced YAML item.
// A backslash before a comma, semicolon or bar says that it belongs to the path.
const SEPARATOR = /((?:\s|(?<!\\)[,;|，；、])+(?:(?:-|and|or)\s+)?)/;
const QUOTES = /^\[?["']|^\[(?=[/*])|["']\]?$/g;
/** `/cart`, `*.pdf` or a full URL, but not the end of `/*,*` or of `/a,/`. */
const WHOLE_PATH = /^(?:https?:\/\/.|\/.*?[\p{L}\p{N}]|\*[./?&].*?[\p{L}\p{N}])/iu;
/** A shell's `/{admin,cart}/`, or a regular expression's `/(admin|cart)/`. */
const ALTERNATIVES = /\{([a-z][\w./-]*(?:, ?[\w./-]+)+)\}|\(([\w./-]+(?:\|[\w./-]+)+)\)/i;
const MAX_ALTERNATIVES = 100;
/** `admin,cart` or `/admin, cart`, but not `/a,b` or `/wiki/Paris, Texas`, which may be real. */
const FOLDER_NAMES = /^(?:\/(?=[^,]*, ))?[a-z][a-z\d_-]*(?:, *[a-z][a-z\d_-]*\/?)+$/;

/**
 * The paths that seem to have been run together in one value, as in `/admin/,/cart/`. As one rule
 * they would match nothing. Undefined for one path, also if it has a comma of its own, as `/a,b` has.
 */
export function joinedPathsIn(value: string): string[] | undefined {
  const [choice, inBraces, inBrackets] = ALTERNATIVES.exec(value) ?? [];
  if (choice) {
    const words = (inBraces ?? inBrackets ?? '').split(/, ?|\|/);
    return words.slice(0, MAX_ALTERNATIVES).map((word) => value.replace(choice, word));
  }
  if (FOLDER_NAMES.test(value)) return value.split(/, */).map((name) => name.replace(/^\/?/, '/'));
  const [first = '', ...rest] = value.trim().split(SEPARATOR);
  const paths: string[] = [];
  let [path, lastPiece] = [first, first];
  for (let at = 0; at < rest.length; at += 2) {
    const [separator = '', piece = ''] = [rest[at], rest[at + 1]];
    if (startsAnotherPath(lastPiece, separator, piece)) {
      paths.push(path);
      path = piece;
    } else path += separator + piece;
    lastPiece = piece;
  }
  if (paths.length === 0) return undefined;
  return [...paths, path].map((each) => each.replace(QUOTES, '')).filter((each) => each !== '');
}

function startsAnotherPath(before: string, separator: string, piece: string): boolean {
  const after = piece.replace(QUOTES, '');
  if (WHOLE_PATH.test(after)) return true;
  // The home page, as in `/about, /` and `/about,/$`.
  if (after === '/$' || (after === '/' && /\S\s/.test(separator))) return true;
  // A list whose later paths lack their slash, as in `/admin/,cart/` and `/*.pdf,.doc`.
  if (!separator.includes(',')) return false;
  if (/\.\w+\$?$/.test(before) && /^\.[a-z]\w*\$?$/i.test(after)) return true;
  if (before.endsWith('/*')) return before !== '/*' && /^[\p{L}\p{N}].*\//u.test(after);
  return /[\p{L}\p{N}][/$]$/u.test(before) && /^(?:[\p{L}\p{N}]|$)/u.test(after);
}

/** Each is quoted, or the advice would look like the value that was just refused. */
export const quotedList = (values: readonly string[]): string =>
  shortened(values.map((value) => `"${value}"`).join(' and '), 200);

/** Ends a sentence that starts with the value. It says how to write a list, and how to keep a real comma. */
export function joinedPathsAdvice(paths: readonly string[]): string {
  return `looks like several paths run together. Give each on its own: ${quotedList(paths)}. If it is one path, put a backslash before its comma, semicolon or bar ('/a\\,/b'), and write a space as %20.`;
}

/** The path that a value stands for: `/a\,/b` is `/a,/b`. The escape `%2C` would be another URL. */
export const unescapeSeparators = (value: string): string =>
  value.replace(/\\([,;|，；、])/g, '$1');

/** Writes one path so that it is not taken for a list. `unescapeSeparators` gives it back. */
export function escapeSeparators(path: string): string {
  const isPlain = !joinedPathsIn(path) && unescapeSeparators(path) === path;
  return isPlain ? path : path.replace(/[,;|，；、]/g, '\\$&');
}
