import { chunksOf, type Input } from '../../common/bytes.ts';
import { readDocument } from './document.ts';
import { Entries, type SitemapEntry } from './entry.ts';
import type { SitemapError } from './error.ts';
import { sinceFilter } from './since.ts';
import { type SitemapStream, streamOf } from './stream.ts';

export interface ReadOptions {
  /** Leaves out pages that last changed before this. Pages with no date are kept. */
  readonly since?: Date | undefined;
  /** Gets each problem. Without it, the first is thrown after all that could be read. */
  readonly onProblem?: ((problem: SitemapError) => void) | undefined;
}

/**
 * Reads one urlset, index, text sitemap, RSS or Atom feed, gzipped or not. It fetches nothing.
 *
 * @example for await (const { url } of readSitemap(createReadStream('sitemap.xml.gz'))) console.log(url);
 */
export function readSitemap(input: Input, options: ReadOptions = {}): SitemapStream<SitemapEntry> {
  const recent = sinceFilter(options.since);
  const isText = typeof input === 'string';
  return streamOf(async function* (report) {
    for await (const batch of readDocument(chunksOf(input), new Entries(), report, isText)) {
      yield recent(batch);
    }
  }, options.onProblem);
}
