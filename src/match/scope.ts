import type { Dialect } from '../crawlers/dialects.ts';
import { SLASH } from '../syntax/ascii.ts';
import { ESCAPE_LENGTH, spellText, UNIFIED_PATH } from './escapes.ts';
import { type Path, pathAt } from './path.ts';
import { MAX_PATH_BYTES, originOf, plainOriginLength, splitUrl, UrlError } from './url.ts';

/**
 * The URLs that a file covers, as the start that they share: `https://example.com/`. It is empty,
 * and covers any URL, when the file's address is unknown. A bare string saves each verdict a fetch
 * from memory.
 */
export type Scope = string;

export function scopeOf(url: string | URL | undefined): Scope {
  if (url === undefined) return '';
  const text = typeof url === 'string' ? url : String(url);
  const plainLength = plainOriginLength(text);
  return plainLength > 0 ? text.slice(0, plainLength + 1) : `${originOf(text)}/`;
}

/** Where the path starts, if the URL is a bare path or plainly in scope; else -1. */
function pathStartOf(url: string, scope: Scope): number {
  if (url.charCodeAt(0) === SLASH) return 0;
  if (scope.length === 0) return plainOriginLength(url) || -1;
  // 17 ns, where `startsWith` takes 70.
  return url.indexOf(scope) === 0 ? scope.length - 1 : -1;
}

/** Whether `pathOf` will surely not throw. It reads no more than the origin. */
export function isSurelyValid(url: string | URL, scope: Scope): boolean {
  // One UTF-16 unit is at most three bytes, and so three escapes.
  const isShort = typeof url === 'string' && url.length * 3 * ESCAPE_LENGTH <= MAX_PATH_BYTES;
  return isShort && pathStartOf(url, scope) >= 0;
}

/** The path, if the URL is in scope and every dialect matches it just as it is written. */
export function plainPathOf(url: string, scope: Scope): Path | undefined {
  const start = url.length > MAX_PATH_BYTES ? -1 : pathStartOf(url, scope);
  const path = start < 0 ? undefined : pathAt(url, start);
  return path?.isPlain ? path : undefined;
}

/** The path and query that the dialect matches rules against. Throws a `UrlError`. */
export const pathOf = (url: string, scope: Scope, dialect: Dialect): string =>
  plainPathOf(url, scope)?.text ?? normalisedPathOf(url, scope, dialect);

/** The same as bytes, for an index. They hold until the next path is read. */
export function pathBytesOf(url: string | URL, scope: Scope, dialect: Dialect): Path {
  const text = typeof url === 'string' ? url : String(url);
  return plainPathOf(text, scope) ?? pathAt(normalisedPathOf(text, scope, dialect));
}

function normalisedPathOf(url: string, scope: Scope, dialect: Dialect): string {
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
