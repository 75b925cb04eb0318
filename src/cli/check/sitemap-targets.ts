import type { Chunks } from '../../urls/bytes.ts';
import type { ListedUrl } from '../../urls/list.ts';
import type { SitemapFetch } from '../../urls/sitemap/download.ts';
import {
  readSitemap,
  type SitemapEntry,
  SitemapError,
  walkSitemaps,
} from '../../urls/sitemap/index.ts';
import { MAX_BYTES } from '../../urls/sitemap/limits.ts';
import { notChecked } from '../exit.ts';
import type { NetworkOptions } from '../network-options.ts';

const MAX_WARNINGS = 20;

/** A file does not say which hosts its user trusts, so an index's children are not fetched. */
export function sitemapFileTargets(chunks: Chunks, name: string): AsyncIterable<ListedUrl[]> {
  return targetsOf(name, async function* (report) {
    let child: SitemapEntry | undefined;
    const onProblem = (problem: SitemapError) => report(problem.of(name));
    for await (const batch of readSitemap(chunks, { onProblem }).batches()) {
      child ??= batch.find(({ kind }) => kind === 'sitemap');
      yield batch.filter(({ kind }) => kind === 'page');
    }
    if (!child) return;
    throw new Error(
      `${name} is a sitemap index: it lists other sitemaps, not pages. Give --urls the index's URL to have them fetched, or one of the sitemaps.`,
    );
  });
}

export function liveSitemapTargets(url: string, name: string, options: NetworkOptions) {
  return targetsOf(name, async function* (onProblem) {
    const [{ Network }, { HttpError, PrivateAddressError }] = await Promise.all([
      import('../network.ts'),
      import('../../client/http/http.ts'),
    ]);
    const { http, timeout } = new Network(options, [url]);
    const fetch: SitemapFetch = (to, { signal }) =>
      // The walk has the deadline, and must see the byte that is past its limit.
      http.get(to, { signal, timeout: Infinity, maxBytes: MAX_BYTES + 1 }).catch((cause) => {
        if (cause instanceof HttpError) throw new SitemapError('fetch-failed', cause.message);
        if (!(cause instanceof PrivateAddressError)) throw cause;
        const fault =
          'is at a private address that you did not type. To read it, use --allow-private-network';
        throw new SitemapError('fetch-failed', fault);
      });
    yield* walkSitemaps([url], { fetch, timeout, onProblem }).batches();
  });
}

/** Numbers the pages. A problem leaves the rest to be judged, unless there is no page at all. */
async function* targetsOf(
  name: string,
  read: (report: (problem: SitemapError) => void) => AsyncIterable<SitemapEntry[]>,
): AsyncGenerator<ListedUrl[]> {
  let [row, problems] = [0, 0];
  const report = ({ message }: SitemapError) => {
    if (++problems <= MAX_WARNINGS) notChecked(message);
  };
  for await (const pages of read(report)) {
    if (pages.length > 0) yield pages.map(({ url }) => ({ row: ++row, url }));
  }
  if (problems > MAX_WARNINGS) notChecked(`The sitemaps have ${problems} problems in all.`);
  if (row === 0) throw new Error(`No URLs were found in ${name}.`);
}
