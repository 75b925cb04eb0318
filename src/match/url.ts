import { recognizeAcrossCopies } from '../common/across-copies.ts';
import { SENT_PATH, SENT_QUERY, spellText } from './escapes.ts';

/** Counted on the path and query as sent, escapes included. */
export const MAX_PATH_BYTES = 16_384;

export type UrlErrorCode = 'invalid-url' | 'url-too-long' | 'out-of-scope';

/** A URL that cannot be judged. */
export class UrlError extends Error {
  override readonly name = 'UrlError';
  declare readonly code: UrlErrorCode;

  constructor(code: UrlErrorCode, url: string, problem: string) {
    // Messages end up in logs, where a password must not.
    const shown = url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1');
    super(`${JSON.stringify(shown.length > 100 ? `${shown.slice(0, 100)}…` : shown)} ${problem}.`);
    this.code = code;
  }
}
recognizeAcrossCopies(UrlError, 'UrlError');

export interface UrlParts {
  /** Scheme, host and port in canonical form; `undefined` for a bare path. */
  readonly origin: string | undefined;
  /** The path and query as a crawler sends them. */
  readonly path: string;
}

/**
 * Reads an absolute URL, or a path that starts with `/`, as the URL Standard says. The runtime's
 * `URL` handles only the host: its paths differ between Node versions and between browsers.
 */
export function splitUrl(url: string): UrlParts {
  const [origin, rest] = splitOrigin(url);
  const sent = rest.split('#', 1)[0]!;
  const mark = sent.indexOf('?');
  const query = mark < 0 ? '' : spellText(sent.slice(mark), SENT_QUERY);
  const segments = spellText(mark < 0 ? sent : sent.slice(0, mark), SENT_PATH);
  const path = resolveDotSegments(segments.replaceAll('\\', '/') || '/') + query;
  if (path.length > MAX_PATH_BYTES) {
    throw new UrlError('url-too-long', url, `has a path of over ${MAX_PATH_BYTES} bytes`);
  }
  return { origin, path };
}

/** The scheme, host and port of an absolute URL, in canonical form. */
export function originOf(url: string): string {
  const plainLength = plainOriginLength(url);
  const origin = plainLength > 0 ? url.slice(0, plainLength) : splitOrigin(url)[0];
  if (origin === undefined) throw new UrlError('invalid-url', url, 'is not an absolute URL');
  return origin;
}

/**
 * The address of the robots.txt file that covers a page.
 *
 * @example robotsUrl('https://user:pw@example.com:8443/a?b') // 'https://example.com:8443/robots.txt'
 */
export function robotsUrl(pageUrl: string | URL): string {
  return `${originOf(String(pageUrl))}/robots.txt`;
}

/** An origin that is canonical as written. Numeric, punycode and other hosts need real parsing. */
const plainOrigin = /https?:\/\/(?:(?!xn--)[a-z\d-]+\.)+(?!xn--)[a-z]+(?=\/)/y;

/** The length of such an origin, if the URL starts with one and a slash; else 0. */
export function plainOriginLength(url: string): number {
  plainOrigin.lastIndex = 0;
  return plainOrigin.test(url) ? plainOrigin.lastIndex : 0;
}

function splitOrigin(url: string): [origin: string | undefined, rest: string] {
  const text = withoutIgnoredCharacters(url);
  if (text.startsWith('/')) return [undefined, text];
  const plainLength = plainOriginLength(text);
  if (plainLength > 0) return [text.slice(0, plainLength), text.slice(plainLength)];
  const written = /^(?:https?|ftp):[/\\]*[^/\\?#]+/i.exec(text)?.[0];
  if (written === undefined) {
    throw new UrlError(
      'invalid-url',
      url,
      'is neither a web address nor a path that starts with /',
    );
  }
  try {
    return [new URL(`${written}/`).origin, text.slice(written.length)];
  } catch {
    throw new UrlError('invalid-url', url, 'has an invalid host or port');
  }
}

function withoutIgnoredCharacters(url: string): string {
  let start = 0;
  let end = url.length;
  while (start < end && url.charCodeAt(start) <= 0x20) start++;
  while (end > start && url.charCodeAt(end - 1) <= 0x20) end--;
  return url.slice(start, end).replace(/[\t\n\r]/g, '');
}

function resolveDotSegments(path: string): string {
  if (!/\/(?:\.|%2E)/.test(path)) return path;
  const kept: string[] = [];
  let endsInDots = false;
  for (const segment of path.slice(1).split('/')) {
    const dots = segment.replaceAll('%2E', '.');
    endsInDots = dots === '.' || dots === '..';
    if (dots === '..') kept.pop();
    else if (!endsInDots) kept.push(segment);
  }
  if (endsInDots) kept.push('');
  return `/${kept.join('/')}`;
}
