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
import { originPartOf } from './url-key.ts';

/** Googlebot reads 2 MB, and other crawlers more. */
export const MAX_PAGE_MEGABYTES = 10;

/** Feeds, JSON, code and the like. Any other type may be a document or a picture that people search for. */
const DATA_TYPE =
  /^\s*(?:application|text)\/(?:x-)?(?:(?:(?:rss|atom|rdf)\+)?xml|(?:[\w.-]+\+|nd)?json|javascript|css|calendar)\s*(?:;|$)/i;

/** What came of asking for a page. `content` is there if it loaded. */
export interface FetchedPage {
  readonly redirects: string[];
  readonly status?: number;
  /** Of the last redirect, if robotskit chose not to follow it. */
  readonly redirectStatus?: number | undefined;
  readonly error?: Declined | HttpError;
  readonly content?: Page;
  /** Whether it is meant for programs, as a feed is. */
  readonly isData?: boolean;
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
    const isData = DATA_TYPE.test(contentType ?? '');
    return { redirects, status, content, isData, isCut: html.length > maxBytes, noindexes };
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

/** The canonical, if it has another path or query than the page, and so is indexed in its place. */
export function originalOf(asked: string, { content, redirects }: FetchedPage): string | undefined {
  const pathIn = (url: string) => url.slice(originPartOf(url).length);
  const canonical = content?.canonical;
  return canonical && pathIn(canonical) !== pathIn(redirects.at(-1) ?? asked)
    ? canonical
    : undefined;
}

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
