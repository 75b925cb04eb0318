import { joinedPathsIn, unescapeSeparators } from '../analysis/joined-paths.ts';
import { purposeCalled } from '../crawlers/purposes.ts';
import { findCrawler } from '../crawlers/registry.ts';
import { withoutRegexSyntax } from '../lint/rules/patterns/regex-syntax.ts';
import { SENT_PATH, SENT_QUERY, spellText } from '../match/escapes.ts';
import { MAX_PATH_BYTES, originOf } from '../match/url.ts';
import { completeUrl } from '../urls/complete-url.ts';
import type { Place, Placed, RobotsConfig } from './config.ts';
import { refuse } from './findings.ts';

const FULL_URL = /^https?:\/\/[^/?]*/i;

/** The value, trimmed, if it can stand after a key without becoming something else. */
export function lineValue({ value, place }: Placed): string {
  if (/[\p{Cc}\u2028\u2029]/u.test(value)) refuse(place, 'control-character');
  if (value.includes('#')) refuse(place, 'hash-sign');
  return value.trim();
}

function siteOf(site: Placed): string {
  try {
    return originOf(completeUrl(lineValue(site)));
  } catch {
    refuse(site.place, 'not-a-site');
  }
}

/** The scheme, host and port of the config's `site`. */
export function siteOfConfig({ site }: RobotsConfig): string | undefined {
  return site === undefined ? undefined : siteOf({ value: site, place: ['site'] });
}

/** The folder that relative addresses start from: the site's origin and path, with a final slash. */
export function baseOf(site: string): string {
  const origin = siteOfConfig({ site });
  const { pathname } = new URL(completeUrl(site.trim()));
  // People leave the slash off `/blog/`, and paste the address of a page or of robots.txt.
  const folder = pathname.replace(/[^/]*\.(?:txt|xml|html?|php|aspx?)$/i, '');
  return origin + folder.replace(/\/?$/, '/');
}

/** One path or address, and not a list of them that was written as one value. */
function singleValue(placed: Placed, joinedIn = joinedPathsIn): string {
  const value = lineValue(placed);
  if (value.includes('\ufffd')) refuse(placed.place, 'lost-character');
  const paths = joinedIn(value);
  return paths ? refuse(placed.place, 'joined-paths', { paths }) : unescapeSeparators(value);
}

/** Unlike a rule, a relative address needs no slash, as in `a.xml,b.xml`. */
function joinedAddressesIn(value: string): string[] | undefined {
  const files = value.split(/(?<=\.(?:xml|gz|txt))[\s,;]+/i).filter(Boolean);
  return joinedPathsIn(value) ?? (files.length > 1 ? files : undefined);
}

/** A pattern as every crawler will understand it: a path, percent-encoded once. It may be empty. */
export function patternValue(placed: Placed, site: string | undefined): string {
  const path = withoutSite(singleValue(placed), placed.place, site);
  if (!/^$|^[/*]/.test(path))
    refuse(placed.place, 'no-leading-slash', { path, ...patternsMeantBy(path) });
  const mark = path.includes('?') ? path.indexOf('?') : path.length;
  const pattern =
    spellText(path.slice(0, mark), SENT_PATH) + spellText(path.slice(mark), SENT_QUERY);
  if (pattern.length > MAX_PATH_BYTES)
    refuse(placed.place, 'path-too-long', { bytes: MAX_PATH_BYTES });
  return pattern;
}

function patternsMeantBy(path: string): { meant: string; anywhere: string | undefined } {
  const bare = withoutRegexSyntax(path).replace(/^\.{1,2}(?=\/)/, '');
  if (/^[/*]/.test(bare)) return { meant: bare, anywhere: undefined };
  return { meant: `/${bare}`, anywhere: path.startsWith('^') ? undefined : `/*${bare}` };
}

function withoutSite(value: string, place: Place, site: string | undefined): string {
  const written = FULL_URL.exec(value)?.[0];
  if (written === undefined) return value;
  if (site === undefined) refuse(place, 'full-url-needs-site');
  const origin = originOf(site);
  if (siteOf({ value: written, place }) !== origin) refuse(place, 'other-site', { origin });
  const rest = value.slice(written.length);
  return rest.startsWith('/') ? rest : `/${rest}`;
}

/** An absolute web address, for a sitemap or a licence. */
export function addressValue(placed: Placed, site: string | undefined): string {
  const value = singleValue(placed, joinedAddressesIn);
  // An unset variable gives this, and `URL` would take the file's name for the host.
  if (/^https?:\/{3}/i.test(value)) refuse(placed.place, 'no-host');
  const isAbsolute = FULL_URL.test(value);
  if (!isAbsolute && site === undefined) refuse(placed.place, 'relative-url-needs-site');
  // "www.example.com/map.xml" would quietly become a folder of the site.
  const isPath = /^(?:\.?\/|[^/:]+$|[^./:]+\/)/.test(value);
  if ((isAbsolute || isPath) && URL.canParse(value, site)) {
    const { href, username, password } = new URL(value, site);
    if (!username && !password) return href;
    refuse(placed.place, 'password');
  }
  refuse(placed.place, 'not-an-address');
}

export function agentValue(placed: Placed): string {
  const name = lineValue(placed);
  if (name === '') refuse(placed.place, 'empty');
  if (name.includes(',')) refuse(placed.place, 'comma-in-name');
  const joined = joinedNamesIn(name);
  if (joined) refuse(placed.place, 'joined-names', { names: joined });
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
