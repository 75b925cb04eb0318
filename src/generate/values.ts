import {
  joinedPathsAdvice,
  joinedPathsIn,
  quotedList,
  unescapeSeparators,
} from '../analysis/joined-paths.ts';
import { purposeCalled } from '../crawlers/purposes.ts';
import { findCrawler } from '../crawlers/registry.ts';
import { withoutRegexSyntax } from '../lint/rules/patterns/regex-syntax.ts';
import { SENT_PATH, SENT_QUERY, spellText } from '../match/escapes.ts';
import { MAX_PATH_BYTES, originOf } from '../match/url.ts';
import { completeUrl } from '../urls/complete-url.ts';
import { ConfigError, type Placed } from './config.ts';

const FULL_URL = /^https?:\/\/[^/?]*/i;

/** The value, trimmed, if it can stand after a key without becoming something else. */
export function lineValue({ value, place }: Placed): string {
  if (/[\p{Cc}\u2028\u2029]/u.test(value)) {
    throw new ConfigError(
      place,
      'it holds a line break or another control character. For several values, use a list.',
    );
  }
  if (value.includes('#')) {
    throw new ConfigError(
      place,
      'it holds a #, which starts a comment. Crawlers never send a fragment; for a real #, write %23.',
    );
  }
  return value.trim();
}

export function siteOf(site: Placed): string {
  try {
    return originOf(completeUrl(lineValue(site)));
  } catch {
    throw new ConfigError(site.place, 'it is not a site. Write it like https://example.com.');
  }
}

/** The folder that relative addresses start from: the site's origin and path, with a final slash. */
export function baseOf(site: Placed): string {
  const origin = siteOf(site);
  const { pathname } = new URL(completeUrl(lineValue(site)));
  // People leave the slash off `/blog/`, and paste the address of a page or of robots.txt.
  const folder = pathname.replace(/[^/]*\.(?:txt|xml|html?|php|aspx?)$/i, '');
  return origin + folder.replace(/\/?$/, '/');
}

/** One path or address, and not a list of them that was written as one value. */
function singleValue(placed: Placed, joinedIn = joinedPathsIn): string {
  const value = lineValue(placed);
  if (value.includes('\ufffd')) {
    throw new ConfigError(
      placed.place,
      'it holds \ufffd in place of a character that was lost. Type it again, and save the config as UTF-8.',
    );
  }
  const joined = joinedIn(value);
  if (!joined) return unescapeSeparators(value);
  throw new ConfigError(placed.place, `it ${joinedPathsAdvice(joined)}`);
}

/** Unlike a rule, a relative address needs no slash, as in `a.xml,b.xml`. */
function joinedAddressesIn(value: string): string[] | undefined {
  const files = value.split(/(?<=\.(?:xml|gz|txt))[\s,;]+/i).filter(Boolean);
  return joinedPathsIn(value) ?? (files.length > 1 ? files : undefined);
}

/** A pattern as every crawler will understand it: a path, percent-encoded once. It may be empty. */
export function patternValue(placed: Placed, site: string | undefined): string {
  const path = withoutSite(singleValue(placed), placed.place, site);
  if (!/^$|^[/*]/.test(path)) {
    throw new ConfigError(
      placed.place,
      `${JSON.stringify(path)} matches nothing, since a path starts with /. ${adviceOnSlash(path)}`,
    );
  }
  const mark = path.includes('?') ? path.indexOf('?') : path.length;
  const pattern =
    spellText(path.slice(0, mark), SENT_PATH) + spellText(path.slice(mark), SENT_QUERY);
  if (pattern.length > MAX_PATH_BYTES) {
    throw new ConfigError(placed.place, `it is longer than the limit of ${MAX_PATH_BYTES} bytes.`);
  }
  return pattern;
}

function adviceOnSlash(path: string): string {
  const meant = withoutRegexSyntax(path).replace(/^\.{1,2}(?=\/)/, '');
  if (/^[/*]/.test(meant)) return `Write "${meant}".`;
  const anywhere = path.startsWith('^') ? '' : `, or "/*${meant}" for anywhere`;
  return `Write "/${meant}"${anywhere}.`;
}

function withoutSite(value: string, place: string, site: string | undefined): string {
  const written = FULL_URL.exec(value)?.[0];
  if (written === undefined) return value;
  if (site === undefined) {
    throw new ConfigError(
      place,
      'a rule is a path, not a full URL. Write the path, or set "site".',
    );
  }
  const origin = originOf(site);
  if (siteOf({ value: written, place }) !== origin) {
    throw new ConfigError(
      place,
      `it is not on ${origin}, and a file covers one scheme, host and port.`,
    );
  }
  const rest = value.slice(written.length);
  return rest.startsWith('/') ? rest : `/${rest}`;
}

/** An absolute web address, for a sitemap or a licence. */
export function addressValue(placed: Placed, site: string | undefined): string {
  const value = singleValue(placed, joinedAddressesIn);
  // An unset variable gives this, and `URL` would take the file's name for the host.
  if (/^https?:\/{3}/i.test(value)) throw new ConfigError(placed.place, 'it has no host.');
  const isAbsolute = FULL_URL.test(value);
  if (!isAbsolute && site === undefined) {
    throw new ConfigError(
      placed.place,
      'crawlers need an absolute URL. Write it in full, or set "site".',
    );
  }
  // "www.example.com/map.xml" would quietly become a folder of the site.
  const isPath = /^(?:\.?\/|[^/:]+$|[^./:]+\/)/.test(value);
  if ((isAbsolute || isPath) && URL.canParse(value, site)) {
    const { href, username, password } = new URL(value, site);
    if (!username && !password) return href;
    throw new ConfigError(placed.place, 'it holds a password, and robots.txt is public.');
  }
  throw new ConfigError(placed.place, 'it is neither a web address nor a path.');
}

export function agentValue(placed: Placed): string {
  const name = lineValue(placed);
  if (name === '') throw new ConfigError(placed.place, 'it is empty.');
  if (name.includes(',')) {
    throw new ConfigError(
      placed.place,
      'Google reads only the first name on a line. For several crawlers, use a list.',
    );
  }
  const joined = joinedNamesIn(name);
  if (joined) {
    throw new ConfigError(
      placed.place,
      `it looks like several names run together. Give each on its own: ${quotedList(joined)}.`,
    );
  }
  return name;
}

/** Lines of YAML without dashes become one value. A single name may hold spaces too. */
export function joinedNamesIn(value: string): string[] | undefined {
  const words = value.split(/[\s;|]+/).filter((word) => word !== '' && word !== '-');
  if (words.length < 2 || findCrawler(value)) return undefined;
  const known = words.filter((word) => findCrawler(word) ?? purposeCalled(word));
  return known.length > 1 || words.every((word) => findCrawler(word) ?? /.bot$/i.test(word))
    ? words
    : undefined;
}
