import type { Target } from '../../check/rows.ts';
import { HttpError, PrivateAddressError } from '../../client/http/http.ts';
import { UrlListError } from '../../urls/list-error.ts';
import type { SitemapFetch } from '../../urls/sitemap/download.ts';
import { type Report, SitemapError } from '../../urls/sitemap/error.ts';
import { MAX_BYTES } from '../../urls/sitemap/limits.ts';
import { walkSitemaps } from '../../urls/sitemap/walk.ts';
import { Network } from '../network.ts';
import type { NetworkOptions } from '../network-options.ts';

/** The pages of a sitemap that the user gave by its address, and of those that it lists. */
export async function* pagesAt(url: string, options: NetworkOptions, onProblem: Report) {
  const { http, timeout } = new Network(options, [url]);
  const fetch: SitemapFetch = (to, { signal }) =>
    // The walk has the deadline, and must see the byte that is past its limit.
    http.get(to, { signal, timeout: Infinity, maxBytes: MAX_BYTES + 1 }).catch((cause) => {
      if (cause instanceof HttpError) throw new SitemapError('fetch-failed', cause.message);
      if (!(cause instanceof PrivateAddressError)) throw cause;
      throw new SitemapError(
        'fetch-failed',
        'is at a private address that you did not type. To read it, use --allow-private-network',
      );
    });
  let row = 0;
  for await (const pages of walkSitemaps([url], { fetch, timeout, onProblem }).batches()) {
    yield pages.map((page): Target => ({ row: ++row, url: page.url }));
  }
  if (row === 0) throw new UrlListError('no-pages');
}
