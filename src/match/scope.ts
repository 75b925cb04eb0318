import type { Dialect } from '../crawlers/dialects.ts';
import { SLASH } from '../syntax/ascii.ts';
import { spellText, UNIFIED_PATH } from './escapes.ts';
import { MAX_PATH_BYTES, originOf, PLAIN_ORIGIN, splitUrl, UrlError } from './url.ts';

// A path that every dialect matches just as it is written: no dot segment, and only characters and
// escapes that nothing respells.
const PLAIN_RUN = String.raw`[\w!&()+,/:;=?@[\]~-]*`;
const DOT_OR_ESCAPE = String.raw`\.(?:(?=\w)|(?<!/\.)(?!\w))|%(?:[89A-F][\dA-F]|2[\dA-CF]|3[A-F])`;
const PLAIN_PATH = `${PLAIN_RUN}(?:(?:${DOT_OR_ESCAPE})${PLAIN_RUN})*$`;
const plainPath = new RegExp(PLAIN_PATH, 'y');
const originOfPlainUrl = new RegExp(`${PLAIN_ORIGIN}(?=/${PLAIN_PATH})`, 'y');

/**
 * The URLs that a file covers, as the start that they share: `https://example.com/`. It is empty,
 * and covers any URL, when the file's address is unknown. A bare string saves each verdict a fetch
 * from memory.
 */
export type Scope = string;

export const scopeOf = (url: string | URL | undefined): Scope =>
  url === undefined ? '' : `${originOf(String(url))}/`;

/** Where the path starts, if the URL is in scope and can be matched in place; else -1. */
export function plainPathStart(url: string, scope: Scope): number {
  if (url.length > MAX_PATH_BYTES) return -1;
  let start = 0;
  if (url.charCodeAt(0) !== SLASH) {
    if (scope.length === 0) {
      originOfPlainUrl.lastIndex = 0;
      return originOfPlainUrl.test(url) ? originOfPlainUrl.lastIndex : -1;
    }
    // 17 ns, where `startsWith` takes 70.
    if (url.indexOf(scope) !== 0) return -1;
    start = scope.length - 1;
  }
  plainPath.lastIndex = start;
  return plainPath.test(url) ? start : -1;
}

/** The path and query that the dialect matches rules against. Throws a `UrlError`. */
export function pathOf(url: string, scope: Scope, dialect: Dialect): string {
  const start = plainPathStart(url, scope);
  if (start >= 0) return url.slice(start);
  const { origin, path } = splitUrl(url);
  if (origin !== undefined && scope !== '' && `${origin}/` !== scope) {
    const problem = `is not covered by ${scope}robots.txt: its scheme, host or port differs`;
    throw new UrlError('out-of-scope', url, problem);
  }
  return dialect.unifiesEscapes ? spellText(path, UNIFIED_PATH) : path;
}

/** Makes an address in the file absolute, if it is relative and the file's own is known. */
export function resolveAddress(address: string, scope: Scope): string {
  // Turning a host into punycode takes quadratic time, so an absurd length is left alone.
  if (address.length > MAX_PATH_BYTES || /^https?:\/\//i.test(address)) return address;
  try {
    return new URL(address, scope).href;
  } catch {
    return address;
  }
}
