import type { CheckRow } from '../check/rows.ts';
import { isRetryableStatus } from '../common/http-status.ts';
import { profileOf } from '../crawlers/agent.ts';
import { readerOf } from '../page/vendors.ts';
import { describeAnswer, type FetchedPage, MAX_PAGE_MEGABYTES, noindexOf } from './fetch-page.ts';
import { detail, type VerdictReason, verdictReason } from './messages.ts';
import type { PageVerdict } from './report.ts';
import { Declined } from './requests.ts';

type Indexing = [canIndex: PageVerdict['canIndex'], why: VerdictReason];

/** An unknown crawler may well keep one. */
export function keepsIndex(agent: string): boolean {
  const { crawler } = profileOf(agent);
  return crawler?.purposes.some((each) => each === 'search' || each === 'ai-search') ?? true;
}

/** A noindex counts only for a crawler with an index. It may be on a redirect's target. */
export const heededNoindexOf = (page: FetchedPage, agent: string): string | undefined =>
  keepsIndex(agent) ? noindexOf(page, agent) : undefined;

/** Can this crawler fetch the page, can it be indexed, and why. */
export function verdictOn(row: CheckRow, page: FetchedPage): PageVerdict {
  const { agent, allowed, rule, notes } = row;
  const [canIndex, { code, message }] = indexingOf(row, page);
  const why = [message, ...notes].join(' ');
  const noindex = heededNoindexOf(page, agent) ? ({ noindex: true } as const) : undefined;
  return { agent, canFetch: allowed, canIndex, code, why, ...(rule && { rule }), ...noindex };
}

/** For a page whose site's rules are not known. */
export function unknownVerdict(agent: string, { message: cause }: Declined): PageVerdict {
  const { code, message: why } = verdictReason('not-checked', { cause });
  const canIndex = keepsIndex(agent) ? 'unknown' : 'not-applicable';
  return { agent, canFetch: null, canIndex, code, why };
}

function indexingOf({ url, agent, allowed, rule }: CheckRow, page: FetchedPage): Indexing {
  const failure = failureOf(page);
  if (!keepsIndex(agent)) {
    const why = allowed
      ? (failure?.[1] ?? verdictReason('allowed'))
      : verdictReason('blocked', { rule });
    return ['not-applicable', why];
  }
  const noindex = page.redirects.length === 0 ? noindexOf(page, agent) : undefined;
  if (!allowed) return ['url-only', verdictReason('blocked-but-listable', { rule, noindex })];
  if (failure && noindexOf(page, agent)) {
    const answer = detail('with-noindex', { answer: describeAnswer(page) });
    return ['no', verdictReason('no-content', { answer })];
  }
  if (failure) return failure;
  if (noindex) return ['no', verdictReason('noindex', { noindex })];
  if (page.isCut && !readerOf(agent).vendor.first2MbOnly) {
    return ['unknown', verdictReason('partly-read', { megabytes: MAX_PAGE_MEGABYTES })];
  }
  const canonical = page.content?.canonical ?? url;
  return [
    'yes',
    canonical === url
      ? verdictReason('indexable')
      : verdictReason('other-canonical', { canonical }),
  ];
}

/** For a URL that gave no content of its own. */
function failureOf(page: FetchedPage): Indexing | undefined {
  const { redirects, status = 0, error, content, refusal } = page;
  const answer = describeAnswer(page);
  if (redirects.length > 0) return ['no', verdictReason('no-content', { answer })];
  if (error instanceof Declined)
    return ['unknown', verdictReason('not-fetched', { cause: error.message })];
  if (refusal) return ['unknown', verdictReason('unreadable', { cause: refusal })];
  if (content) return undefined;
  const mayPass = error || isRetryableStatus(status);
  return [mayPass ? 'unknown' : 'no', verdictReason('no-content', { answer })];
}
