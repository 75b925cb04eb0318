import { splitUrl, UrlError } from '../match/url.ts';

/** What parsing would leave as it is. Most URLs are so, and parsing a million takes a second. */
const NORMAL =
  /^https?:\/\/[a-z\d.-]+(?::(?!80\/|443\/)\d+)?(?:\/(?!\.|%2E)(?:[\w.~=&?,+-]|%[\dA-F]{2})*)+$/;

/** The origin and the path as a crawler sends it, so that `/é`, `/%c3%a9` and `/é#top` are one. */
export function normalUrl(url: string): string {
  if (NORMAL.test(url)) return url;
  try {
    const { origin = '', path } = splitUrl(url);
    return origin + path;
  } catch (error) {
    // Whoever judges the URL reports that it cannot be read.
    if (error instanceof UrlError) return url;
    throw error;
  }
}

/** The URL at the origin `to`, if it is at `from`. */
export const moved = (url: string, from: string, to: string): string =>
  from !== to && url.startsWith(`${from}/`) ? to + url.slice(from.length) : url;

/** The audited origin, and the one where a draft will be live. */
export interface Origins {
  readonly origin: string;
  readonly liveOrigin: string;
}

/** What makes URLs distinct. A page on staging is the same page as where it will be live. */
export const keyOf = (url: string, site: Origins): string =>
  moved(normalUrl(url), site.origin, site.liveOrigin);

/** For a URL as the URL parser writes it, which always has a path. */
export const originPartOf = (url: string): string => url.slice(0, url.indexOf('/', 8));
