import { chunksOf } from '../common/bytes.ts';
import {
  checkTimeout,
  DEFAULT_TIMEOUT,
  type SitemapFetch,
  startTimer,
  timedOut,
} from '../urls/sitemap/download.ts';
import type { Report } from '../urls/sitemap/error.ts';
import { MAX_BYTES } from '../urls/sitemap/limits.ts';
import { type SitemapPage, type WalkOptions, walkSitemaps } from '../urls/sitemap/walk.ts';
import { followRedirects } from './follow-redirects.ts';
import { contentOf } from './http/body.ts';
import type { HopInit } from './http/fetch-hop.ts';
import { targetOf } from './http/urls.ts';

export type SitemapOptions = Omit<WalkOptions, 'fetch'>;

/** What reading sitemaps needs of the client. */
interface Client {
  site(url: URL, options: Pick<SitemapOptions, 'signal'>): Promise<{ sitemaps: string[] }>;
  fetchHop(url: URL, init: HopInit, onTurn: () => void): Promise<Response>;
}

/** The work of `client.sitemap`, which loads this file when it is first needed. */
export async function* readSitemaps(
  client: Client,
  siteOrSitemap: string | URL,
  options: SitemapOptions,
  onProblem: Report,
): AsyncGenerator<SitemapPage[]> {
  checkTimeout(options.timeout);
  const target = targetOf(siteOrSitemap);
  let urls = [target.href];
  if (target.href === `${target.origin}/` || target.pathname === '/robots.txt') {
    const { sitemaps } = await client.site(target, { signal: options.signal });
    urls = sitemaps.length > 0 ? sitemaps : [`${target.origin}/sitemap.xml`];
  }
  const fetch = politeFetch(client, options.timeout ?? DEFAULT_TIMEOUT);
  yield* walkSitemaps(urls, { ...options, fetch, timeout: Infinity, onProblem }).batches();
}

/** The deadline covers every hop and the body, but not the waits for a turn. */
function politeFetch(client: Client, timeout: number): SitemapFetch {
  return async (url, { signal }) => {
    const request = new AbortController();
    let timeLeft = timeout;
    let pause = () => {};
    const resume = () => {
      const start = performance.now();
      const stop = startTimer(Math.max(timeLeft, 0), () => request.abort(timedOut(timeout)));
      pause = () => {
        stop();
        timeLeft -= performance.now() - start;
      };
    };
    signal.addEventListener('abort', () => {
      pause();
      request.abort(signal.reason);
    });
    // `fetch` fails on a comment after a gzip body, and takes one that is cut short for whole.
    let encodings: string[] = [];
    const hop = (to: URL, init: RequestInit) => {
      pause();
      encodings = [];
      const undecoded: HopInit = { ...init, onContentEncoding: (value) => encodings.push(value) };
      return client.fetchHop(to, undecoded, resume);
    };
    const response = await followRedirects(hop, url, { signal: request.signal });
    const progress = { url, redirects: [], headers: { 'content-encoding': encodings } };
    // One byte more lets the reader see that a sitemap is over the limit.
    const body = response.ok
      ? contentOf(chunksOf(response.body ?? ''), MAX_BYTES + 1, progress)
      : null;
    return { status: response.status, url: response.url, body };
  };
}
