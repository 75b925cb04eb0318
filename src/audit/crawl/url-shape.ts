// What a URL's own text says about whether it is one of an endless series.
import { pathOf } from '../../client/http/urls.ts';

/** No site that people browse is deeper. */
const MAX_DEPTH = 20;

const PAGE_KEY = /^(?:page|paged|pagenum|page_?(?:no|number)|pg|offset|start|seite|pagina)=\d+$/i;
const PAGE_IN_PATH = /\/page[/-]\d+\/?$/;
/** A parameter that picks one thing out of a catalogue. */
export const IDENTIFIER = /^(?:id|p|sku|item|(?:product|item|article|post)s?_?id|product)=/i;

export const LANGUAGE = /^(?:lang|language|locale|hl)=/i;
/** Where to go after a login or the like, or any address that has been escaped twice over. */
const RETURN_ADDRESS =
  /^(?:next|continue|dest(?:ination)?|goto|from|(?:back|return|redirect|callback)[\w-]*)=(?:\/|%2F|https?[:%])|%3D%252F/i;

const TRACKING = /^(?:utm_\w+|gclid|gbraid|wbraid|srsltid|fbclid|msclkid|mc_[ce]id|_ga|_gl)=/i;
/** These names are also given to talks, stories and shops, but then their values are plain numbers. */
const SESSION =
  /^(?:\w*sess(?:ion)?[_-]?(?:id|key|token)?|sid|osCsid|zenid|cfid|cftoken)=(?:\d{12,}|(?!\d+$).{6,})$/i;
const SESSION_IN_PATH = /;(?:jsessionid|phpsessid|sid)=[^/?]*|\/\(S\(\w+\)\)/gi;

const DATE =
  /(?<![\da-z])(?:1[89]|2\d)\d\d(?:[-/_.]|%2F)W?\d\d?(?:(?:[-/_.]|%2F)\d\d?)?(?![\da-z])/gi;
const COMPACT_DATE = /(?<=[/=])(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?=$|[/&?.])/g;
const DATE_PARAMETER = /(?<=[?&](?:[\w-]*(?:date|day|week|month|year)|ym?)=)-?\d[^&]*/gi;
/** Seconds or milliseconds since 1970. Under another name, ten digits may well be a product's number. */
const UNIX_TIME =
  /(?<=[?&](?:t|ts|d|at|\w*time|timestamp|start|end|from|to)=)[12]\d{9}(?:\d{3})?(?=$|&)/gi;
/** Here any number may be a date. */
const CALENDAR = /(?<=\/|=)[ck]alend[ae]r\w*[/?&.].*/i;

export interface UrlShape {
  readonly url: string;
  readonly origin: string;
  readonly path: string;
  readonly segments: readonly string[];
  /** The query's `key=value` pairs, less any page number, and with one for each item of a list. */
  readonly pairs: readonly string[];
  /** The path and query with `*` for the page number, if there is one. */
  readonly list: string | undefined;
}

export function shapeOf(url: string): UrlShape {
  const parsed = new URL(url);
  const { origin, pathname: path } = parsed;
  const written = parametersOf(url);
  const pairs = written.filter((pair) => !PAGE_KEY.test(pair));
  let list: string | undefined;
  if (pairs.length < written.length) {
    list = `${path}?${written.map((pair) => (PAGE_KEY.test(pair) ? `${keyOf(pair)}=*` : pair)).join('&')}`;
  } else if (PAGE_IN_PATH.test(path)) list = pathOf(parsed).replace(/(\/page[/-])\d+/, '$1*');
  const segments = path.split('/').filter(Boolean);
  return { url, origin, path, segments, pairs: pairs.flatMap(itemsOf), list };
}

const keyOf = (pair: string) => pair.split('=', 1).join();

function parametersOf(url: string): string[] {
  const start = url.indexOf('?');
  return start < 0
    ? []
    : url
        .slice(start + 1)
        .split('&')
        .filter(Boolean);
}

/** `color=red,blue` is `color=red` and `color=blue`. */
function itemsOf(pair: string): string[] {
  const key = keyOf(pair);
  return pair
    .slice(key.length + 1)
    .split(/[,|]|%2C|%7C/i)
    .map((item) => `${key}=${item}`);
}

/** The path and query with `{date}` for each date, if there is one. */
export function calendarOf({ url, origin }: UrlShape): string | undefined {
  const path = url.slice(origin.length);
  const pattern = path
    .replace(DATE, '{date}')
    .replace(COMPACT_DATE, '{date}')
    .replace(DATE_PARAMETER, '{date}')
    .replace(UNIX_TIME, '{date}')
    .replace(CALENDAR, (rest) => rest.replace(/(?<=[/=])-?\d+(?=$|[/&?])/g, '{date}'));
  return pattern === path ? undefined : pattern;
}

/** Such as `/login?next=*`, if the URL carries the address of another page. */
export function returnAddressOf({ path, pairs }: UrlShape): string | undefined {
  const pair = pairs.find((each) => RETURN_ADDRESS.test(each));
  return pair && `${path}?${keyOf(pair)}=*`;
}

export const repeatsKey = ({ pairs }: UrlShape): boolean =>
  new Set(pairs.map(keyOf)).size < pairs.length;

/** A relative link that is wrong on a server that answers anything gives `/a/b/a/b/a/b`. */
export function repeatsItself({ segments }: UrlShape): boolean {
  if (segments.length > MAX_DEPTH) return true;
  // Numbers and single letters repeat in dates and in the folders of large stores.
  const names = segments.filter((segment) => /\D/.test(segment));
  return names.some((name, i) => {
    const second = names.indexOf(name, i + 1);
    return second > 0 && names.includes(name, second + 1) && (name.length > 1 || names.length > 5);
  });
}

/** The keys that a page hangs on nearly all its links, with a number in their values. */
export function carriedKeysIn(links: readonly string[]): Set<string> {
  const pathsByKey = new Map<string, Set<string>>();
  const paths = new Set<string>();
  for (const url of links.some((link) => link.includes('?')) ? links : []) {
    const path = url.split('?', 1).join();
    paths.add(path);
    for (const pair of parametersOf(url)) {
      if (!/=.*\d/.test(pair) || IDENTIFIER.test(pair) || PAGE_KEY.test(pair)) continue;
      pathsByKey.set(keyOf(pair), (pathsByKey.get(keyOf(pair)) ?? new Set<string>()).add(path));
    }
  }
  const enough = Math.max(3, 0.8 * paths.size);
  return new Set([...pathsByKey].filter(([, { size }]) => size >= enough).map(([key]) => key));
}

export function withoutTracking(url: string): string {
  const written = parametersOf(url);
  const kept = written.filter((pair) => !TRACKING.test(pair));
  return kept.length === written.length ? url : withParameters(url, kept);
}

function withParameters(url: string, pairs: readonly string[]): string {
  const path = url.split('?', 1).join();
  return pairs.length > 0 ? `${path}?${pairs.join('&')}` : path;
}

/** The URL less its session ids and tracking tags. */
export function withoutSession(url: string, carriedKeys: ReadonlySet<string>): string {
  if (!/[?;(]/.test(url)) return url;
  const written = parametersOf(url);
  const kept = written.filter(
    (pair) => !TRACKING.test(pair) && !SESSION.test(pair) && !carriedKeys.has(keyOf(pair)),
  );
  if (kept.length === written.length) return url.replace(SESSION_IN_PATH, '');
  return withParameters(url.replace(SESSION_IN_PATH, ''), kept);
}
