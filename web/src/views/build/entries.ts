// Reads one entry of a field, as people type it. An error's message is shown after the quoted entry.
import { joinedPathsIn } from '../../../../src/analysis/joined-paths.ts';
import { namesMeantBy } from '../../../../src/crawlers/hints.ts';
import { hasOwnToken } from '../../../../src/crawlers/purposes.ts';
import { findCrawler } from '../../../../src/crawlers/registry.ts';
import { anyParameter, pageAndBelow } from '../../../../src/generate/presets.ts';
import { originOf } from '../../../../src/match/url.ts';
import { completeUrl } from '../../../../src/urls/complete-url.ts';

const HAS_SCHEME = /^https?:\/\//i;

export const isAddress = (entry: string): boolean => HAS_SCHEME.test(completeUrl(entry));

export function siteOf(entry: string): string {
  try {
    return originOf(completeUrl(entry));
  } catch {
    throw new Error('is not a site’s address. Write it like example.com.');
  }
}

/** A path from `admin`, `/admin` or a full address. */
export function pathOf(entry: string, site: string | undefined): string {
  if (/^\*?\.\w{2,4}$/.test(entry)) {
    throw new Error('looks like a file type. If it is a folder, start it with /.');
  }
  if (entry.startsWith('?')) throw new Error('is a query string, not a folder or a page.');
  if (entry.includes('#'))
    throw new Error('has a #. Crawlers see only what comes before it, so remove the rest.');
  if (isAddress(entry)) return pathOfAddress(completeUrl(entry), site);
  if (/^[a-z-]+:[\s/\\]/i.test(entry))
    throw new Error('is not a folder of a site. Write it like /admin.');
  if (/\s\//.test(entry) || joinedPathsIn(entry))
    throw new Error('looks like several. Put each on its own line.');
  return entry.replaceAll('\\', '/').replace(/^(?:\.?\/)?/, '/');
}

function pathOfAddress(address: string, site: string | undefined): string {
  const hostOf = (origin: string) => new URL(origin).host.replace(/^www\./, '');
  const host = hostOf(siteOf(address));
  if (site && host !== hostOf(site)) {
    throw new Error(
      `is not on ${hostOf(site)}. Each site needs a file of its own. If it is a folder, start it with /.`,
    );
  }
  const { pathname, search } = new URL(address);
  return pathname + search;
}

/** A folder or a page, and never a longer name that starts the same. */
export function patternsOfPath(path: string): string[] {
  if (path === '/') return ['/$'];
  if (/[*$?]/.test(path)) return [path];
  const isFile = /[^/]\.(?:[a-z]{2,4}|\w{2}\d)$/i.test(path);
  return isFile ? [`${path}$`, `${path}?`] : pageAndBelow(path.replace(/\/$/, ''));
}

export function patternsOfFileType(entry: string): string[] {
  const ending = /^\/?\*?\.?([a-z\d]+(?:\.gz|\.bz2|\.xz)?)\$?$/.exec(entry.toLowerCase())?.[1];
  if (!ending) throw new Error('is not a file type. Write only the ending, like pdf.');
  return [`/*.${ending}$`, `/*.${ending}?`];
}

export function patternsOfQuery(entry: string): string[] {
  if (/^\??\*?$/.test(entry)) return ['/*?'];
  const query = entry.slice(entry.indexOf('?') + 1).replace(/^&/, '');
  const [, name, value = ''] = /^([^=&#/?]+)(?:=([^&#]*))?$/.exec(query) ?? [];
  if (!name) throw new Error('is not one name. For /shoes?sort=price&page=2, write sort, page.');
  if (name.endsWith('*')) return [`/*?${name.slice(0, -1)}`, `/*&${name.slice(0, -1)}`];
  if (value === '' || value === '*') return anyParameter(name);
  // `page=2` must leave `page=20` alone.
  return anyParameter(name).flatMap((start) => [`${start}${value}$`, `${start}${value}&`]);
}

/** `Google` is Googlebot. A name that is like no known one is taken as it is. */
export function crawlerNameOf(entry: string): string {
  const joined = entry.replaceAll(' ', '');
  const crawler = findCrawler(entry) ?? findCrawler(`${joined}bot`) ?? findCrawler(joined);
  if (crawler && !hasOwnToken(crawler))
    throw new Error('answers to no name of its own, so it cannot be singled out.');
  if (crawler) return crawler.name;
  const meant = namesMeantBy(entry);
  if (meant) throw new Error(`is not a known crawler. Did you mean ${meant}?`);
  if (/^[a-z][\w.-]*$/i.test(entry)) return entry;
  throw new Error('is not a crawler’s name. Put commas between names, like Googlebot, bingbot.');
}

export function sitemapOf(entry: string, site: string | undefined): string {
  const address = completeUrl(entry);
  if (!HAS_SCHEME.test(address) && !site) {
    throw new Error(
      'needs your site’s address. Fill that in above, or write the sitemap’s in full.',
    );
  }
  const url = URL.canParse(address, site) ? new URL(address, site) : undefined;
  if (!url || !HAS_SCHEME.test(url.href) || /\s/.test(entry) || url.href === `${url.origin}/`) {
    throw new Error('is not a sitemap’s address. Write it like example.com/sitemap.xml.');
  }
  if (url.username || url.password)
    throw new Error('holds a password, and anyone can read this file.');
  url.hash = '';
  return url.href;
}
