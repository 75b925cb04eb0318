// The sentences of an audit's report, by code. Those of its findings are in kinds.ts.
import { type FindingOf, findingsFrom } from '../common/findings.ts';
import { counted, formatNumber, listed } from '../common/words.ts';
import type { RuleLine } from '../match/policy.ts';
import { ADDRESS_LIMITS } from '../page/read-page.ts';
import { describeRule } from '../report/check-row.ts';
import { describeShare } from '../report/diff-traffic.ts';

type Origin = { origin: string };
type Agent = { agent: string };
type Url = { url: string };
type Count = { count: number };
type Cause = { cause: string };
/** It reads on from an address: "answered 404". */
type Answer = { answer: string };
type Audience = { agents: readonly string[]; dialect?: string | undefined };
type Blocked = { rule: RuleLine | undefined };

type Outside = Origin & Count & { what: 'sitemap' | 'listed'; own: number };

/** Some listed URLs, with their part of each kind of weight. */
export interface Amount {
  readonly urls: number;
  readonly weights: readonly { column: string; weight: number; total: number }[];
}

function forWhom({ agents, dialect }: Audience): string {
  if (agents.length === 0) return '';
  const names = agents.filter((agent) => agent !== '*');
  const whom =
    names.length === agents.length
      ? listed(names)
      : [...names.slice(0, 2), 'every crawler that follows the rules for *'].join(', ');
  return `${dialect ? ` in the ${dialect} dialect` : ''} for ${whom}`;
}

/** What is particular to one case of a finding, or to one copy of the file. */
const DETAILS = {
  lint: ({ line, message }: { line: number; message: string }) => `line ${line}: ${message}`,
  'first-lint': ({ first }: { first: string | undefined }) => `robots.txt, ${first}`,
  'lint-of-file': ({ message }: { message: string }) => `as a whole: ${message}`,
  'verdict-differs': (it: Audience & { subject: string; allowed: boolean; line?: number }) =>
    `${it.subject} is ${it.allowed ? 'open' : 'blocked'}${it.line ? ` (line ${it.line})` : ''}${forWhom(it)}`,
  'record-differs': (it: Audience & { key: string; change: string }) =>
    `${it.key} differs${forWhom(it)}: ${it.change}`,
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
  'names-unindexable': ({ url, answer }: Url & Answer) => `names ${url}, which ${answer}`,
  'on-page': ({ url }: Url) => `on ${url}`,
  'rest-of-pages': () => 'Fetched pages that can be indexed today are counted apart.',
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

const outsideDraft = ({ what, own, count, origin }: Outside) =>
  `What the draft would do to ${formatNumber(count)} of the ${counted(own + count, `${what} URL`)}: it is for ${origin}, and they are on another site.`;

/** What was not checked. */
const GAPS = {
  interrupted: () => 'The rest of the site: the audit was interrupted.',
  'no-sample': () => 'The content of pages: no sample was asked for.',
  'partly-linted': ({ message }: { message: string }) => `Part of robots.txt: ${message}`,
  'draft-too-complex': () => `What the draft changes: ${TOO_COMPLEX}`,
  'no-page-loaded': ({ answered }: { answered: number }) =>
    `The content of any page: ${answered > 0 ? 'none of those requested could be loaded' : 'none could be requested'}.`,
  'draft-not-compared': ({ cause }: Cause) => `What the draft changes: ${cause}.`,
  'draft-unused': (it: Outside) =>
    it.own > 0
      ? outsideDraft(it)
      : `What the draft does to the ${it.what} URLs: it judged none of them, since it is for ${it.origin} and they are on another site.`,
  'outside-draft': outsideDraft,
  'rules-unread': () => 'The rules of robots.txt: the file could not be read.',
  'list-not-fetched': ({ count, fetched }: Count & { fetched: number }) =>
    `The content of ${formatNumber(count)} of the ${counted(count + fetched, 'listed page')}: judged by robots.txt, but not fetched.`,
  'live-redirects': ({ amount, origin }: Origin & { amount: Amount }) =>
    `Whether redirects lead from ${describeAmount(amount)} to a blocked URL: they could be followed neither on staging nor at ${origin}.`,
  'copy-too-complex': ({ url }: Url) => `Whether ${url} has the same rules: ${TOO_COMPLEX}`,
  'crawler-file-too-complex': ({ agent }: Agent) =>
    `Whether ${agent} gets the same rules: ${TOO_COMPLEX}`,
  'sitemap-unread': ({ cause }: Cause) => cause,
  'link-unreadable': ({ cause }: Cause) => cause,
  'not-a-url': ({ url }: Url) =>
    `The entry “${url}” of the URL list or a sitemap: it is no web address.`,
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
  'input-unread': () =>
    'Part of the URL list or of the other files given to the audit could not be read, so the counts of URLs and traffic may be too low.',
  'blocked-pages': ({ url }: Url) => `The content of pages such as ${url}`,
  obeyed: ({ what }: { what: string }) =>
    `${what}: robots.txt blocks them, and this audit obeys it.`,
  'more-gaps': () => 'More than is listed here.',
  // Each of the rest is followed by one of those reasons, whose code the gap takes.
  'file-as-crawler': ({ agent }: Agent) => `The file as ${agent}`,
  sitemaps: () => 'Sitemaps that were not fetched',
  'sitemap-urls': ({ count }: Count) => counted(count, 'sitemap URL'),
  'listed-urls': ({ count }: Count) => counted(count, 'listed URL'),
  alternates: ({ count }: Count) => `${counted(count, 'language version')} named in sitemaps`,
  'sitemap-images': ({ count }: Count) => `${counted(count, 'image')} named in sitemaps`,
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

function describeAmount({ urls, weights }: Amount): string {
  // A column with no figures must not read as no traffic lost.
  const shares = weights.filter(({ total }) => total > 0).map((it) => describeShare(it.weight, it));
  return counted(urls, 'URL') + (shares.length > 0 ? ` with ${shares.join(' and ')}` : '');
}

interface TrafficLost {
  readonly isComparing: boolean;
  /** The crawler that is always named. */
  readonly lead: string;
  readonly judged: number;
  readonly losses: readonly { agents: readonly string[]; lost: Amount; byRule: Amount }[];
  readonly already: Amount | undefined;
  readonly leftOut: Amount;
  readonly unstaged: Amount;
}

/** A loss comes before the news that the first crawler has none. */
function describeTraffic(traffic: TrafficLost) {
  const { isComparing, lead, judged, losses, already, leftOut, unstaged } = traffic;
  const clauses = losses.map(({ agents, lost, byRule }) => {
    const redirects = lost.urls - byRule.urls;
    // The counts of what a draft changes are of its rules alone, so that figure is given too.
    const direct = byRule.urls > 0 ? describeAmount(byRule) : 'none';
    const indirect = `, counting ${counted(redirects, 'that redirects', 'that redirect')} to a blocked URL. Without redirects, it blocks ${direct}`;
    return `blocks ${describeAmount(lost)} for ${listed(agents)}${redirects > 0 ? indirect : ''}`;
  });
  if (losses[0]?.agents[0] !== lead) {
    const urls = counted(judged, 'listed URL') + (leftOut.urls > 0 ? ' that it judged' : '');
    clauses.push(`${isComparing ? 'newly ' : ''}blocks none of the ${urls} for ${lead}`);
  }
  const subject = isComparing ? 'This draft' : 'robots.txt';
  const sentences = [
    ...clauses.map((clause, place) => `${place === 0 ? subject : 'It'} ${clause}.`),
    leftOut.urls > 0 && `Of the whole list, it did not judge ${describeAmount(leftOut)}.`,
    unstaged.urls > 0 && `On staging, ${describeAmount(unstaged)} did not load.`,
    already?.urls && `Blocked already for ${lead}, and still: ${describeAmount(already)}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** The main search engines that a draft keeps from URLs of the site. */
type Losers = { agents: readonly string[]; isEvery: boolean };

const closesUrls = ({ agents, isEvery }: Losers) =>
  `closes URLs of the site to ${isEvery ? 'every main search engine' : listed(agents)}`;

/** The verdict, the traffic at risk and the outcome of a comparison. */
const CONCLUSIONS = {
  incomplete: () => 'Incomplete: not everything was checked.',
  problems: ({ errors, warnings }: { errors: number; warnings: number }) =>
    `${[errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')].filter(Boolean).join(' and ')} found.`,
  sound: () => 'No problems found.',
  'sound-so-far': () => 'No problems found in what was checked.',
  'only-file': () => 'Only robots.txt was checked, and no URL of the site.',
  'from-draft': ({ count, of }: Count & { of: number }) => {
    if (of === 1) return count === 1 ? 'It is new with the draft.' : 'It is already there today.';
    if (count === 0) return 'None of them is new with the draft.';
    const some = count === of ? 'All of them' : `Of these, ${formatNumber(count)}`;
    return `${some} ${count === 1 ? 'is' : 'are'} new with the draft.`;
  },
  'engines-lose': (losers: Losers) => `The draft ${closesUrls(losers)}.`,
  'review-draft': (it: Losers & { blocksMore: boolean; droppedSitemaps: number }) => {
    const changes = [
      it.agents.length > 0
        ? closesUrls(it)
        : it.blocksMore && 'blocks more than the live file does',
      it.droppedSitemaps > 0 && `drops ${counted(it.droppedSitemaps, 'sitemap')}`,
    ];
    return `The draft ${changes.filter(Boolean).join(', and ')}: check that this is meant.`;
  },
  'traffic-unseen': (unseen: Amount) =>
    `The content of ${describeAmount(unseen)} was not seen, so a noindex or an error there would not show.`,
  'counted-changes': ({ headline, count }: Count & { headline: string }) =>
    `${headline} This counts the ${counted(count, 'URL')} that the audit saw in sitemaps, lists and pages.`,
  'all-seen': ({ headline, count }: Count & { headline: string }) =>
    `${headline} The counts below go beyond the traffic list: they are out of all ${counted(count, 'URL')} that the audit saw in sitemaps, lists and pages, with images and scripts.`,
  'changes-nothing': () => 'The draft changes nothing, for any URL or crawler.',
  'not-compared': ({ cause }: Cause) => `The draft was not compared with the live file: ${cause}.`,
  traffic: describeTraffic,
};

export const conclusion = findingsFrom(CONCLUSIONS);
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
