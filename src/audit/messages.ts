// Every sentence of an audit's report, by code.
import { type FindingOf, findingsFrom } from '../common/findings.ts';
import { counted, listed } from '../common/words.ts';
import type { RuleLine } from '../match/policy.ts';
import { ADDRESS_LIMITS } from '../page/read-page.ts';
import { describeRule } from '../report/check-row.ts';

interface Kind {
  message(count: number): string;
  readonly advice?: string;
}

/** "1 page has" or "2 pages have", and then the rest. */
const saying = (noun: string, one: string, many: string, rest: string) => (count: number) =>
  `${counted(count, noun)} ${count === 1 ? one : many} ${rest}.`;

const FIREWALL_ADVICE =
  'Look at the CDN and firewall. One that checks addresses may be refusing only the imitation.';

/** A finding's `id` is its code, and its `count` is its value. docs/audit.md lists them. */
const KINDS = {
  'file-unreachable': {
    message: () => 'The site does not serve its robots.txt, so most crawlers stop crawling.',
    advice: 'Serve the file with status 200, or answer 404 if there are no rules.',
  },
  'copy-differs': {
    message: (count) =>
      `The site has different rules at ${counted(count, 'other address', 'other addresses')}.`,
    advice: 'Each scheme and host has its own robots.txt. Redirect the others to the main one.',
  },
  'file-varies': {
    message: () => 'The server gives a crawler another robots.txt, or an error.',
    advice: FIREWALL_ADVICE,
  },
  'response-varies': {
    message: saying('URL', 'gives', 'give', 'a crawler another answer'),
    advice: FIREWALL_ADVICE,
  },
  'draft-changes': { message: (count) => `The draft makes ${counted(count, 'change')}.` },
  'no-sitemap': {
    message: () => 'No sitemap was found.',
    advice: 'Name one in robots.txt with a Sitemap line.',
  },
  'sitemap-problem': { message: (count) => `The sitemaps have ${counted(count, 'problem')}.` },
  'sitemap-url-blocked': {
    message: saying('URL', 'is', 'are', 'listed in a sitemap but blocked by robots.txt'),
    advice: 'Allow the pages that should be found, and take the rest out of the sitemap.',
  },
  'rule-catches-neighbours': {
    message: saying('sitemap URL', 'is', 'are', 'blocked by a rule that ends mid-name'),
    advice: 'A rule matches every URL that starts with it. End it with / or $ to narrow it.',
  },
  'page-blocked': { message: saying('page', 'is', 'are', 'blocked by robots.txt') },
  'noindex-blocked': {
    message: saying('page', 'has', 'have', 'a noindex that robots.txt keeps crawlers from seeing'),
    advice: 'A blocked URL can stay in search results. Allow it, so that the noindex is read.',
  },
  'page-noindex': {
    message: saying('page', 'asks', 'ask', 'not to be indexed'),
    advice:
      'Remove the noindex from pages that should be found, and keep the rest out of sitemaps.',
  },
  'page-error': { message: saying('page', 'does', 'do', 'not load') },
  'redirect-blocked': {
    message: saying('page', 'redirects', 'redirect', 'to a blocked URL'),
    advice: 'Crawlers stop at the blocked URL. Allow it, or redirect elsewhere.',
  },
  'canonical-blocked': {
    message: saying('page', 'names', 'name', 'a blocked URL as canonical'),
    advice: 'Allow the canonical URL, or name another.',
  },
  'asset-blocked': {
    message: (count) =>
      `Pages need ${counted(count, 'script or style sheet', 'scripts or style sheets')} that crawlers may not fetch.`,
    advice: 'Search engines render pages without them. Allow those that the content needs.',
  },
  'image-blocked': {
    message: (count) => `Pages show ${counted(count, 'image')} that crawlers may not fetch.`,
  },
  'link-blocked': { message: saying('linked URL', 'is', 'are', 'blocked by robots.txt') },
  'hreflang-blocked': { message: saying('hreflang URL', 'is', 'are', 'blocked by robots.txt') },
  'page-newly-blocked': { message: saying('indexable page', 'is', 'are', 'blocked by the draft') },
  'rule-unused': {
    message: saying('rule', 'decides', 'decide', 'none of the URLs that the audit saw'),
    advice: 'That is normal: most rules are for URLs that rightly stay out of sitemaps.',
  },
} satisfies Record<string, Kind>;

export type KindId = keyof typeof KINDS;

export function wordsOfFinding(id: KindId, count: number, isInfo: boolean) {
  const kind: Kind = KINDS[id];
  const isHarmlessBlock = isInfo && id.endsWith('-blocked');
  const advice = isHarmlessBlock ? 'If that is meant, there is nothing to do.' : kind.advice;
  return { message: kind.message(count), ...(advice && { advice }) };
}

type Origin = { origin: string };
type Agent = { agent: string };
type Url = { url: string };
type Count = { count: number };
type Cause = { cause: string };
/** It reads on from an address: "answered 404". */
type Answer = { answer: string };
type Audience = { agents: readonly string[]; dialect?: string | undefined };
type Blocked = { rule: RuleLine | undefined };

const forWhom = ({ agents, dialect }: Audience) =>
  `${dialect ? ` in the ${dialect} dialect` : ''} for ${listed(agents, 3)}`;

/** What is particular to one case of a finding, or to one copy of the file. */
const DETAILS = {
  lint: ({ line, message }: { line: number; message: string }) => `line ${line}: ${message}`,
  'first-lint': ({ first }: { first: string | undefined }) => `robots.txt, ${first}`,
  'verdict-differs': (it: Audience & { example: string; allowed: boolean; line?: number | null }) =>
    `${it.example} is ${it.allowed ? 'open' : 'blocked'}${it.line ? ` (line ${it.line})` : ''}${forWhom(it)}`,
  'record-differs': (it: Audience & { key: string }) => `${it.key} differs${forWhom(it)}`,
  'answers-vary': ({ agent, theirs, ours }: Agent & { theirs: string; ours: string }) =>
    `for ${agent} it ${theirs}; for robotskit it ${ours}`,
  'rules-vary': ({ agent, difference }: Agent & { difference: string }) =>
    `in the file that ${agent} gets, ${difference}`,
  answered: ({ status }: { status: number | undefined }) => `answered ${status}`,
  redirected: ({ url, status }: Url & { status: number | undefined }) =>
    `redirected to ${url}${status ? `, which answered ${status}` : ''}`,
  'with-noindex': ({ answer }: Answer) => `${answer} with a noindex`,
  noindex: ({ text, line }: { text: string; line: number | undefined }) =>
    `"${text}" in ${line === undefined ? 'X-Robots-Tag' : `a meta tag on line ${line}`}`,
  'redirects-to': ({ url }: Url) => `redirects to ${url}`,
  'names-canonical': ({ url }: Url) => `names ${url}`,
  'on-page': ({ url }: Url) => `on ${url}`,
  'empty-sitemap': () => 'lists nothing.',
  'copy-is-target': () => 'the site redirects here',
  'copy-redirects': () => 'leads to the main file',
  'copy-has-no-pages': ({ answer }: Answer) => `${answer}, and serves no home page of its own`,
  'copy-has-no-main': () => 'there is no main file to compare it with',
  'copy-same': () => 'has the same rules for every crawler',
  'copy-too-complex': () => 'is too complex to compare',
  'copy-differs': ({ difference }: { difference: string }) => `there ${difference}`,
  'copy-missing': ({ answer, difference }: Answer & { difference: string }) =>
    `${answer}, so ${difference}`,
};

/** Why a request was not sent, or a site's URLs were not judged. */
const DECLINE_REASONS = {
  'closed-by-rule': ({ origin }: Origin) => `${origin}/robots.txt does not allow robotskit there`,
  'closed-by-outage': ({ origin, answer }: Origin & Answer) =>
    `${origin}/robots.txt ${answer}, which forbids crawling`,
  'private-site': ({ host }: { host: string }) => `${host} is on a private network`,
  'no-answer': ({ origin, answer }: Origin & Answer) => `${origin}/robots.txt ${answer}`,
  'long-wait': ({ origin, limit }: Origin & { limit: number }) =>
    `${origin} asks for a wait of over ${limit} seconds between requests (Crawl-delay or Retry-After)`,
  overloaded: ({ origin, times }: Origin & { times: number }) =>
    `${origin} answered 429 or 503 ${times} times in a row, so it was left alone`,
  'long-url': () => 'the URL is too long',
  'too-many-sites': ({ limit }: { limit: number }) =>
    `an audit reads the files of at most ${limit} sites`,
};

const TOO_COMPLEX = 'the files are too complex to compare.';

/** What was not checked. */
const GAPS = {
  interrupted: () => 'The rest of the site: the audit was interrupted.',
  'no-sample': () => 'The content of pages: no sample was asked for.',
  'partly-linted': ({ message }: { message: string }) => `Part of robots.txt: ${message}`,
  'draft-too-complex': () => `What the draft changes: ${TOO_COMPLEX}`,
  'copy-too-complex': ({ url }: Url) => `Whether ${url} has the same rules: ${TOO_COMPLEX}`,
  'crawler-file-too-complex': ({ agent }: Agent) =>
    `Whether ${agent} gets the same rules: ${TOO_COMPLEX}`,
  'sitemap-unread': ({ cause }: Cause) => cause,
  'link-unreadable': ({ cause }: Cause) => cause,
  'not-a-url': ({ url }: Url) => `${url}: it is not a URL that can be fetched.`,
  'page-unanswered': ({ url, answer }: Url & Answer) => `${url} ${answer}.`,
  'page-unreadable': ({ url, cause }: Url & Cause) => `${url}: ${cause}`,
  'page-too-large': ({ url, megabytes }: Url & { megabytes: number }) =>
    `The rest of ${url}: an audit reads ${megabytes} MB of a page.`,
  'pages-withheld': ({ count, url, status }: Count & Url & { status: number | undefined }) =>
    `The content of ${counted(count, 'page')}, which the site held back: ${url} answered ${status}.`,
  'pages-diverted': ({ url }: Url) =>
    `The content of pages: all of them redirect to ${url}, which may be a login page.`,
  'too-many-links': ({ count, url }: Count & Url) =>
    `${counted(count, 'address', 'addresses')} in ${url}: ${ADDRESS_LIMITS}.`,
  'more-gaps': () => 'More than is listed here.',
  // Each of the rest is followed by one of those reasons, whose code the gap takes.
  'file-as-crawler': ({ agent }: Agent) => `The file as ${agent}`,
  sitemaps: () => 'Sitemaps that were not fetched',
  'sitemap-urls': ({ count }: Count) => counted(count, 'sitemap URL'),
  'hidden-noindex': ({ count }: Count) =>
    `Whether ${counted(count, 'sitemap URL')} may hide a noindex`,
  pages: () => 'Pages that were not fetched',
  'pages-as-crawler': ({ agent }: Agent) => `Pages that were not fetched as ${agent}`,
  links: () => 'Addresses that pages lead to',
};

const blockedBy = ({ rule }: Blocked) =>
  `Blocked by robots.txt (${rule ? describeRule(rule) : 'the file cannot be fetched'})`;

/** Why a crawler can or cannot fetch and index a page. */
const VERDICT_REASONS = {
  allowed: () => 'It is allowed.',
  indexable: () => 'It is allowed, and has no noindex.',
  'other-canonical': ({ canonical }: { canonical: string }) =>
    `It is allowed, and has no noindex. It names ${canonical} as canonical, which may be indexed instead.`,
  'partly-read': ({ megabytes }: { megabytes: number }) =>
    `It is allowed, and has no noindex in its first ${megabytes} MB.`,
  blocked: (it: Blocked) => `${blockedBy(it)}.`,
  'blocked-but-listable': (it: Blocked & { noindex: string | undefined }) =>
    `${blockedBy(it)}${it.noindex ? `, so ${it.noindex} is never seen` : ''}. Links can still get its address listed.`,
  noindex: ({ noindex }: { noindex: string }) => `It has ${noindex}.`,
  'no-content': ({ answer }: Answer) => `It ${answer}.`,
  unreadable: ({ cause }: Cause) => cause,
  'not-fetched': ({ cause }: Cause) => `Not fetched: ${cause}.`,
  'not-checked': ({ cause }: Cause) => `Not checked: ${cause}.`,
};

export type DeclineReason = FindingOf<typeof DECLINE_REASONS>;
export const declineReason = findingsFrom(DECLINE_REASONS);
export const gap = findingsFrom(GAPS);
export type VerdictReason = FindingOf<typeof VERDICT_REASONS>;
export const verdictReason = findingsFrom(VERDICT_REASONS);

const detailFinding = findingsFrom(DETAILS);
/** The report keeps only the words of a detail. */
export const detail = <Code extends keyof typeof DETAILS>(
  code: Code,
  ...values: Parameters<(typeof DETAILS)[Code]>
): string => detailFinding(code, ...values).message;
