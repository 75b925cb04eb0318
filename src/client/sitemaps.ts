import { checkTimeout, DEFAULT_TIMEOUT, timedOut } from '../urls/sitemap/download.ts';
import { SitemapError } from '../urls/sitemap/error.ts';
import { MAX_BYTES } from '../urls/sitemap/limits.ts';
import { sitemapFinding } from '../urls/sitemap/messages.ts';
import { type WalkOptions, walkSitemaps } from '../urls/sitemap/walk.ts';
import { type GetOptions, HttpError, type HttpResponse } from './http/http.ts';

export type SitemapOptions = Omit<WalkOptions, 'fetch'>;

/** `client.download`, or `Http.get` for a sitemap that a user asked for by its address. */
export type GetSitemap = (
  url: string,
  options: Pick<GetOptions, 'timeout' | 'maxBytes' | 'signal'>,
) => Promise<HttpResponse>;

/** `walkSitemaps` over robotskit's own HTTP layer. */
export function walkLiveSitemaps(
  get: GetSitemap,
  urls: readonly string[],
  { timeout = DEFAULT_TIMEOUT, ...options }: SitemapOptions,
) {
  checkTimeout(timeout);
  function rethrow(error: unknown): never {
    if (!(error instanceof HttpError)) throw error;
    if (error.code === 'timeout') throw timedOut(timeout);
    throw new SitemapError(
      sitemapFinding('fetch-failed/explained', { explanation: error.message }),
      error,
    );
  }
  async function* bodyOf({ body }: HttpResponse) {
    try {
      yield* body;
    } catch (error) {
      rethrow(error);
    }
  }
  return walkSitemaps(urls, {
    ...options,
    // `get` keeps the time, since only it knows how much was spent waiting for a turn.
    timeout: Infinity,
    async fetch(url, { signal }) {
      // One byte more lets the reader see that a sitemap is over the limit.
      const response = await get(url, { timeout, signal, maxBytes: MAX_BYTES + 1 }).catch(rethrow);
      return { ...response, body: bodyOf(response) };
    },
  });
}
