import { isRetryableStatus } from '../common/http-status.ts';
import { profileOf } from '../crawlers/agent.ts';
import { readerOf } from '../page/vendors.ts';
import { describeRule } from '../report/check-row.ts';
import { describeAnswer, type FetchedPage, MAX_PAGE_MEGABYTES, noindexOf } from './fetch-page.ts';
import type { Decision } from './judge.ts';
import type { PageVerdict } from './report.ts';
import { Declined } from './visitor.ts';

type Indexing = [canIndex: PageVerdict['canIndex'], why: string];

/** An unknown crawler may well keep one. */
export function keepsIndex(agent: string): boolean {
  const { crawler } = profileOf(agent);
  return crawler?.purposes.some((each) => each === 'search' || each === 'ai-search') ?? true;
}

/** A noindex counts only for a crawler with an index, and not if it is on a redirect's target. */
export const heededNoindexOf = (page: FetchedPage, agent: string): string | undefined =>
  keepsIndex(agent) && page.redirects.length === 0 ? noindexOf(page, agent) : undefined;

/** Can this crawler fetch the page, can it be indexed, and why. */
export function verdictOn(
  url: string,
  page: FetchedPage,
  agent: string,
  decision: Decision,
): PageVerdict {
  const { allowed, rule, notes } = decision;
  const cause = rule ? describeRule(rule) : 'the file cannot be fetched';
  const blocked = allowed ? undefined : `Blocked by robots.txt (${cause})`;
  const [canIndex, why] = indexingOf(url, page, agent, blocked);
  return {
    agent,
    canFetch: allowed,
    canIndex,
    why: [why, ...notes].join(' '),
    ...(rule && { rule }),
  };
}

function indexingOf(url: string, page: FetchedPage, agent: string, blocked?: string): Indexing {
  const failure = failureOf(page);
  if (!keepsIndex(agent)) {
    return ['not-applicable', blocked ? `${blocked}.` : (failure?.[1] ?? 'It is allowed.')];
  }
  const noindex = heededNoindexOf(page, agent);
  if (blocked) {
    const unseen = noindex ? `, so ${noindex} is never seen` : '';
    return ['url-only', `${blocked}${unseen}. Links can still get its address listed.`];
  }
  if (failure) return failure;
  if (noindex) return ['no', `It has ${noindex}.`];
  if (page.isCut && !readerOf(agent).vendor.first2MbOnly) {
    return ['unknown', `It is allowed, and has no noindex in its first ${MAX_PAGE_MEGABYTES} MB.`];
  }
  const canonical = page.content?.canonical ?? url;
  const hint =
    canonical === url ? '' : ` It names ${canonical} as canonical, which may be indexed instead.`;
  return ['yes', `It is allowed, and has no noindex.${hint}`];
}

/** For a URL that gave no content of its own. */
function failureOf(page: FetchedPage): Indexing | undefined {
  const { redirects, status = 0, error, content, refusal } = page;
  if (redirects.length > 0) return ['no', `It ${describeAnswer(page)}.`];
  if (error instanceof Declined) return ['unknown', `Not fetched: ${error.message}.`];
  if (refusal) return ['unknown', refusal];
  if (content) return undefined;
  const mayPass = error || isRetryableStatus(status);
  return [mayPass ? 'unknown' : 'no', `It ${describeAnswer(page)}.`];
}
