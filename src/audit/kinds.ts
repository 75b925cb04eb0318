// The kinds of finding: what each says, what to do about it, and what it is counted in.
import { counted, formatNumber } from '../common/words.ts';

interface Kind {
  /** `subject` is "3 pages", "24 of the 25 sampled pages" or "The home page". */
  message(subject: string, isOne: boolean): string;
  /** What is counted, in the singular and, unless it takes an s, the plural. */
  readonly noun?: readonly [one: string, many?: string];
  readonly advice?: string;
  /** It is found only by fetching: the URLs are the fetched `pages`, or are named `on-pages`. */
  readonly seen?: 'pages' | 'on-pages';
  /** Its cases are not URLs. */
  readonly countsCases?: true;
}

const saying = (one: string, many: string, rest: string) => (subject: string, isOne: boolean) =>
  `${subject} ${isOne ? one : many} ${rest}.`;

const PAGES = { noun: ['page'], seen: 'pages' } as const;
const BLOCKED = saying('is', 'are', 'blocked by robots.txt');
const FIREWALL_ADVICE =
  'Look at the CDN and firewall. One that checks addresses may be refusing only the imitation.';

/** A finding's `id` is its code. docs/audit.md lists them. */
const KINDS = {
  'file-unreachable': {
    message: () => 'The site does not serve its robots.txt, so most crawlers stop crawling.',
    advice: 'Serve the file with status 200, or answer 404 if there are no rules.',
  },
  'copy-differs': {
    noun: ['other address', 'other addresses'],
    message: (subject) => `The site has different rules at ${subject}.`,
    advice: 'Each scheme and host has its own robots.txt. Redirect the others to the main one.',
  },
  'file-varies': {
    message: () => 'The server gives a crawler another robots.txt, or an error.',
    advice: FIREWALL_ADVICE,
  },
  'response-varies': {
    noun: ['requested URL'],
    message: saying('gives', 'give', 'a crawler another answer'),
    advice: FIREWALL_ADVICE,
  },
  'draft-changes': {
    noun: ['change'],
    countsCases: true,
    message: (subject) => `The draft makes ${subject}.`,
  },
  'no-sitemap': {
    countsCases: true,
    message: () => 'No sitemap was found.',
    advice: 'Name one in robots.txt with a Sitemap line.',
  },
  'sitemap-problem': {
    noun: ['problem'],
    countsCases: true,
    message: (subject) => `The sitemaps have ${subject}.`,
    advice:
      'Repair or regenerate each of these sitemaps. If one is no longer used, take it out of robots.txt or the sitemap index.',
  },
  'sitemap-url-blocked': {
    message: saying('is', 'are', 'listed in a sitemap but blocked by robots.txt'),
    advice: 'Allow the pages that should be found, and take the rest out of the sitemap.',
  },
  'sitemap-image-blocked': {
    noun: ['image'],
    message: saying('is', 'are', 'listed in a sitemap but blocked by robots.txt'),
    advice: 'Allow the images that should be found, and take the rest out of the sitemap.',
  },
  'rule-catches-neighbours': {
    noun: ['sitemap URL'],
    message: saying('is', 'are', 'blocked by a rule that ends mid-name'),
    advice: 'A rule matches every URL that starts with it. End it with / or $ to narrow it.',
  },
  'page-blocked': {
    noun: ['page'],
    message: BLOCKED,
    advice:
      'Remove or narrow the blocking rule, or add an Allow for each page that should be found.',
  },
  'page-newly-blocked': {
    ...PAGES,
    message: saying('can', 'can', 'be indexed today, but would be blocked by the draft'),
    advice: 'Remove or narrow the blocking rule before the draft goes live.',
  },
  'noindex-blocked': {
    ...PAGES,
    message: saying('has', 'have', 'a noindex that robots.txt keeps crawlers from seeing'),
    advice: 'A blocked URL can stay in search results. Allow it, so that the noindex is read.',
  },
  'page-noindex': {
    ...PAGES,
    message: saying('asks', 'ask', 'not to be indexed'),
    advice:
      'Remove the noindex from pages that should be found, and keep the rest out of sitemaps.',
  },
  'page-error': {
    ...PAGES,
    message: saying('does', 'do', 'not load'),
    advice:
      'Repair the pages that should exist. Redirect those that have moved, and take the rest out of sitemaps and links.',
  },
  'page-diverted': {
    ...PAGES,
    message: saying('redirects', 'redirect', 'to an address that stands in for many pages'),
    advice:
      'Search engines drop a page that leads to an unrelated one, such as a login or the home page. Serve each page, or redirect it to its own successor.',
  },
  'canonical-elsewhere': {
    ...PAGES,
    message: saying('names', 'name', 'another URL as canonical'),
    advice:
      'Search engines may index that URL instead, or neither. A page that should be found should name itself.',
  },
  'redirect-blocked': {
    ...PAGES,
    message: saying('redirects', 'redirect', 'to a blocked URL'),
    advice: 'Crawlers stop at the blocked URL. Allow it, or redirect elsewhere.',
  },
  'canonical-blocked': {
    ...PAGES,
    message: saying('names', 'name', 'a blocked URL as canonical'),
    advice: 'Allow the canonical URL, or name another.',
  },
  'hreflang-blocked': {
    message: saying(
      'is',
      'are',
      'named as a language version (hreflang) but blocked by robots.txt',
    ),
    advice:
      'Search engines ignore a language version that they cannot fetch. Allow these URLs, or stop naming them.',
  },
  'link-blocked': {
    noun: ['linked URL'],
    seen: 'on-pages',
    message: BLOCKED,
    advice: 'If these pages should be found, remove or narrow the blocking rule.',
  },
  'asset-blocked': {
    noun: ['script or style sheet', 'scripts or style sheets'],
    seen: 'on-pages',
    message: (subject) => `Pages need ${subject} that crawlers may not fetch.`,
    advice: 'Search engines render pages without them. Allow those that the content needs.',
  },
  'image-blocked': {
    noun: ['image'],
    seen: 'on-pages',
    message: (subject) => `Pages show ${subject} that crawlers may not fetch.`,
    advice: 'Allow the images and icons that should appear in search results.',
  },
  'rule-unused': {
    noun: ['rule'],
    countsCases: true,
    message: saying('has', 'have', 'no effect on the URLs that the audit saw'),
    advice:
      'Keep a rule that guards unlisted pages, such as an admin area. Check others for typos.',
  },
} satisfies Record<string, Kind>;

export type KindId = keyof typeof KINDS;

export const kindOf = (id: KindId): Kind => KINDS[id];

/** A lint finding's message is its first case, and its count is not of URLs. */
export const isLintId = (id: string): id is `lint/${string}` => id.startsWith('lint/');

export const countsUrls = (id: string): boolean => id in KINDS && !kindOf(id as KindId).countsCases;

interface Extent {
  readonly count: number;
  readonly hasHome: boolean;
  /** How many pages were fetched, and whether by following links. */
  readonly fetched: number;
  readonly isCrawl: boolean;
}

export function messageOf(id: KindId, { count, hasHome, fetched, isCrawl }: Extent): string {
  const { message, noun = ['URL'], seen } = kindOf(id);
  const isOne = count === 1;
  if (hasHome && isOne && seen !== 'on-pages') return message('The home page', true);
  const pages = counted(fetched, isCrawl ? 'fetched page' : 'sampled page');
  const subject =
    seen === 'pages' ? `${formatNumber(count)} of the ${pages}` : counted(count, ...noun);
  const sentences = [message(subject, isOne)];
  if (hasHome) sentences.push(isOne ? 'It is the home page.' : 'The home page is among them.');
  if (seen === 'on-pages') sentences.push(`The audit looked for these on ${pages}.`);
  return sentences.join(' ');
}
