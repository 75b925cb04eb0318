import { DEFAULT_TIMEOUT } from '../client/fetch-robots.ts';
import { readUpTo } from '../client/http/body.ts';
import { HttpError, type HttpHeaders, type Progress } from '../client/http/errors.ts';
import type { HttpResponse } from '../client/http/http.ts';
import { detached } from '../common/detached.ts';
import { shortened } from '../common/words.ts';
import { contentTypeOf } from '../page/headers.ts';
import { rulesFromTags } from '../page/page-rules.ts';
import { type Page, readPage } from '../page/read-page.ts';
import type { AuditContext } from './context.ts';
import { detail } from './messages.ts';
import { Declined } from './requests.ts';

/** Googlebot reads 2 MB, and other crawlers more. */
export const MAX_PAGE_MEGABYTES = 10;

/** What came of asking for a page. `content` is there if it loaded. */
export interface FetchedPage {
  readonly redirects: string[];
  readonly status?: number;
  /** Of the last redirect, if robotskit chose not to follow it. */
  readonly redirectStatus?: number | undefined;
  readonly error?: Declined | HttpError;
  readonly content?: Page;
  /** Why a page that loaded was not read. */
  readonly refusal?: string;
  /** Whether the page goes on past what was read. */
  readonly isCut?: boolean;
  /** By crawler: the tag or header that keeps the page out of its index, in words. */
  readonly noindexes?: ReadonlyMap<string, string | undefined>;
}

export async function fetchPage(
  { requests, plan }: AuditContext,
  url: string,
  userAgent?: string,
): Promise<FetchedPage> {
  const { timeout = DEFAULT_TIMEOUT } = plan;
  const maxBytes = MAX_PAGE_MEGABYTES * 2 ** 20;
  let redirects: string[] = [];
  let redirectStatus: number | undefined;
  const onRedirect = (from: Progress, to: string | undefined) => {
    redirectStatus = from.status;
    if (to) redirects = [...from.redirects, from.url, to].slice(1);
  };
  let response: HttpResponse | undefined;
  try {
    // One byte more shows that a page is over the limit.
    response = await requests.get(url, { timeout, maxBytes: maxBytes + 1, userAgent, onRedirect });
    redirects = [...response.redirects, response.url].slice(1);
    const { status, headers } = response;
    if (status >= 300) return { redirects, status };
    const contentType = contentTypeOf(headers);
    const isHtml = /html/i.test(contentType ?? 'html');
    const html = isHtml ? await readUpTo(maxBytes + 1, response.body) : new Uint8Array();
    const content = readPage(html.subarray(0, maxBytes), response.url, contentType, headers);
    const noindexes = new Map(
      plan.agents.map((agent) => [agent, findNoindex(content, headers, agent)]),
    );
    return { redirects, status, content, isCut: html.length > maxBytes, noindexes };
  } catch (error) {
    if (error instanceof Declined) return { redirects, redirectStatus, error };
    if (error instanceof HttpError) return { redirects, error };
    if (!response || !(error instanceof RangeError)) throw error;
    return { redirects, status: response.status, refusal: error.message };
  } finally {
    response?.discard();
  }
}

export const noindexOf = ({ noindexes }: FetchedPage, agent: string) => noindexes?.get(agent);

function findNoindex(content: Page, headers: HttpHeaders, agent: string): string | undefined {
  const { indexable, noindex, rules } = rulesFromTags({ ...content, headers }, agent);
  if (indexable) return undefined;
  const names = noindex ? ['noindex', 'none'] : ['unavailable_after'];
  const rule = rules.find(({ name }) => names.includes(name));
  const line = rule?.source === 'meta' ? rule.line : undefined;
  // The report would otherwise keep the whole of every such page in memory.
  return detached(detail('noindex', { text: shortened(rule?.text ?? '', 200), line }));
}

/** Reads on from the URL: "answered 404". */
export function describeAnswer({ redirects, status, error }: FetchedPage): string {
  if (error instanceof HttpError) return error.message;
  const url = redirects.at(-1);
  return url ? detail('redirected', { url, status }) : detail('answered', { status });
}
