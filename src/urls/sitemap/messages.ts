import { type FindingOf, findingsFrom } from '../../common/findings.ts';
import { formatNumber } from '../../common/words.ts';
import { DEEPEST_ELEMENT, LONGEST_NODE, LONGEST_SITEMAP_URL } from './limits.ts';

type Limit = { limit: number };

const REST_UNREAD = 'so the rest was not read.';

/**
 * Each sentence follows the sitemap's name. The part of a code before any slash is the `code` of
 * its `SitemapError`.
 */
const MESSAGES = {
  empty: () => 'is empty.',
  html: () => 'is an HTML page, not a sitemap.',
  'robots-txt': () => 'is a robots.txt file, not a sitemap.',
  'not-a-sitemap/text': () => 'is not a sitemap: it is neither XML nor a list of full URLs.',
  'not-a-sitemap/xml': ({ element }: { element: string }) =>
    `is not a sitemap or feed: its first element is <${element}>.`,

  'malformed/text-before-xml': () => 'has other text before its XML.',
  'malformed/entities': () => `declares entities, which are never expanded, ${REST_UNREAD}`,
  'malformed/nesting': () => `nests elements more than ${DEEPEST_ELEMENT} deep, ${REST_UNREAD}`,
  'malformed/unclosed': ({ element, next }: { element: string; next: string }) =>
    `has a <${element}> that is not closed before the next <${next}>, ${REST_UNREAD}`,
  'malformed/outside-loc': ({ first }: { first: string }) =>
    `has URLs outside any <loc>, which were left out (first: ${JSON.stringify(first)}).`,
  'truncated/comment': () => 'is cut short: it ends inside a comment.',
  'truncated/xml': ({ element }: { element: string | undefined }) =>
    `is cut short: it ends before its ${element ? `</${element}>` : 'first element'}.`,
  'broken-gzip': () => 'is gzip that is damaged or cut short.',
  'bad-entry': ({ count, entry, url }: { count: number; entry: number; url: string }) =>
    count === 1
      ? `has an entry that is not a full http(s) URL in UTF-8 (entry ${entry}, ${JSON.stringify(url)}).`
      : `has ${count} entries that are not a full http(s) URL in UTF-8 (first: entry ${entry}, ${JSON.stringify(url)}).`,

  'too-many-entries': ({ limit }: Limit) =>
    `has more than the limit of ${formatNumber(limit)} entries, so the rest were not read.`,
  'too-large/file': ({ limit }: Limit) =>
    `is over the limit of ${formatNumber(limit)} bytes, ${REST_UNREAD}`,
  'too-large/text': () =>
    `has a line, text or tag of over ${formatNumber(LONGEST_NODE)} characters, ${REST_UNREAD}`,

  'invalid-url': () =>
    `is not a full http(s) URL of up to ${formatNumber(LONGEST_SITEMAP_URL)} characters.`,
  'http-status': ({ status }: { status: number }) => `answered with status ${status}.`,
  'fetch-failed': ({ reason }: { reason: string }) =>
    `could not be fetched: ${reason}${reason.endsWith('.') ? '' : '.'}`,
  /** For a `fetch` that words its own failures. */
  'fetch-failed/explained': ({ explanation }: { explanation: string }) => `${explanation}.`,
  timeout: ({ timeout }: { timeout: number }) => `did not arrive within ${timeout / 1000} s.`,

  loop: ({ index }: { index: string | undefined }) =>
    `makes a loop: it is listed in ${index} and leads back there.`,
  'too-deep': ({ limit }: Limit) =>
    `was not read: indexes are nested deeper than the limit of ${limit}.`,
  'too-many-sitemaps': ({ limit }: Limit) =>
    `and those after it were not read: the limit is ${formatNumber(limit)} sitemaps.`,
  'too-many-sitemaps/skipped': ({ limit }: Limit) =>
    `and those after it were not read: the indexes list over ${formatNumber(limit)} sitemaps that are repeats, invalid or past a limit.`,
};

export type SitemapFinding = FindingOf<typeof MESSAGES>;

export const sitemapFinding = findingsFrom(MESSAGES);
