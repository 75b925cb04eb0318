import { parseTarget } from '../client/http/urls.ts';

/** What parsing would leave as it is. Most URLs are so, and parsing a million takes a second. */
const NORMAL = /^https?:\/\/[a-z\d.-]+(?::(?!80\/|443\/)\d+)?(?:\/(?!\.|%2[eE])[\w.~%=&?,+-]*)+$/;

/** One spelling for each URL, so that `/é`, `/%C3%A9` and `/é#top` count once. */
export const normalUrl = (url: string): string =>
  NORMAL.test(url) ? url : (parseTarget(url)?.href ?? url);

/** The URL at the origin `to`, if it is at `from`. */
export const moved = (url: string, from: string, to: string): string =>
  from !== to && url.startsWith(`${from}/`) ? to + url.slice(from.length) : url;

/** What makes URLs distinct. A page on staging is the same page as where it will be live. */
export const keyOf = (url: string, site: { origin: string; liveOrigin: string }): string =>
  moved(normalUrl(url), site.origin, site.liveOrigin);
