import { withoutLogin } from '../login.ts';
import { readDocument } from './document.ts';
import { checkTimeout, type DownloadOptions, download } from './download.ts';
import { Entries, type SitemapEntry, type SitemapFormat } from './entry.ts';
import { type ProblemHandler, sitemapError } from './error.ts';
import { LONGEST_SITEMAP_URL } from './limits.ts';
import type { ReadOptions } from './read.ts';
import { sinceFilter } from './since.ts';
import { type SitemapStream, streamOf } from './stream.ts';

export interface SitemapPage extends SitemapEntry {
  kind: 'page';
  /** The URL of the sitemap that lists it, before any redirect. */
  sitemap: string;
}

export interface SitemapInfo {
  readonly url: string;
  /** After redirects. */
  readonly finalUrl: string;
  /** The index that lists it. */
  readonly parent: string | undefined;
  readonly format: SitemapFormat;
  /** How many pages or sitemaps were read from it, before `since` is applied. */
  readonly entries: number;
}

export interface WalkOptions extends ReadOptions, DownloadOptions {
  /** How many indexes may lie above a sitemap. Default: 5. */
  readonly maxDepth?: number | undefined;
  /** How many sitemaps and indexes to fetch in all. Default: 100,000. */
  readonly maxSitemaps?: number | undefined;
  /** Called after each sitemap or index that was read, wholly or in part. */
  readonly onSitemap?: ((sitemap: SitemapInfo) => void) | undefined;
}

interface Visit {
  readonly url: string;
  readonly parent: Visit | undefined;
  readonly depth: number;
  finalUrl?: string;
}

/** Indexes that list one another could keep a walk busy for days without giving a page. */
const MAX_SKIPPED = 500_000;

/**
 * Gives the pages of sitemaps, following indexes. Each sitemap is read once, one at a time.
 *
 * @example for await (const { url } of walkSitemaps([sitemapUrl], { fetch })) console.log(url);
 */
export function walkSitemaps(
  urls: readonly string[],
  options: WalkOptions,
): SitemapStream<SitemapPage> {
  if (!Array.isArray(urls) || typeof options?.fetch !== 'function') {
    throw new TypeError('walkSitemaps takes an array of URLs and { fetch }.');
  }
  checkTimeout(options.timeout);
  return streamOf((report) => new Walk(options, report).pagesOf(urls), options.onProblem);
}

class Walk {
  private readonly options: WalkOptions;
  private readonly report: ProblemHandler;
  /**
   * Breadth first, so that each sitemap is reached by its shortest chain of indexes. It grows as it
   * is iterated.
   */
  private readonly queue = new Map<string, Visit>();
  private readonly fetched = new Set<string>();
  private isFull = false;
  private listed = 0;

  constructor(options: WalkOptions, report: ProblemHandler) {
    this.options = options;
    this.report = report;
  }

  async *pagesOf(urls: readonly string[]): AsyncGenerator<SitemapPage[]> {
    const recent = sinceFilter(this.options.since);
    for (const url of urls) this.enqueue(String(url), undefined);
    for (const visit of this.queue.values()) {
      if (this.listed - this.queue.size > MAX_SKIPPED) {
        const problem = sitemapError('too-many-sitemaps/skipped', { limit: MAX_SKIPPED });
        return this.report(problem.of(visit.url));
      }
      if (this.fetched.has(visit.url)) continue;
      for await (const pages of this.read(visit)) {
        this.options.signal?.throwIfAborted();
        yield recent(pages) as SitemapPage[];
      }
    }
  }

  private async *read(visit: Visit): AsyncGenerator<SitemapEntry[]> {
    const { url, parent } = visit;
    const { finalUrl, body } = await download(url, this.options);
    const isRepeat = this.fetched.has(finalUrl);
    this.fetched.add(url).add(finalUrl);
    visit.finalUrl = finalUrl;
    if (isRepeat) return this.reportAnyLoop(url, finalUrl, parent);

    const entries = new Entries({ url, finalUrl });
    let count = 0;
    for await (const batch of readDocument(body, entries, (error) => this.report(error.of(url)))) {
      count += batch.length;
      for (const entry of batch) if (entry.kind === 'sitemap') this.enqueue(entry.url, visit);
      yield batch.filter(({ kind }) => kind === 'page');
    }
    const { format } = entries;
    if (!format) return;
    this.options.onSitemap?.({ url, finalUrl, parent: parent?.url, format, entries: count });
  }

  private enqueue(written: string, parent: Visit | undefined): void {
    const { maxDepth = 5, maxSitemaps = 100_000 } = this.options;
    this.listed++;
    const target = URL.parse(written);
    if (!target || !/^https?:$/.test(target.protocol) || written.length > LONGEST_SITEMAP_URL) {
      const sitemap = withoutLogin(written).slice(0, LONGEST_SITEMAP_URL);
      this.report(sitemapError('invalid-url').of(sitemap));
      return;
    }
    target.username = target.password = target.hash = '';
    const url = target.href;
    const depth = parent ? parent.depth + 1 : 0;
    if (this.queue.has(url) || this.fetched.has(url)) {
      this.reportAnyLoop(url, url, parent);
    } else if (target.pathname === '/robots.txt') {
      this.report(sitemapError('robots-txt').of(url));
    } else if (depth > maxDepth) {
      this.report(sitemapError('too-deep', { limit: maxDepth }).of(url));
    } else if (this.queue.size < maxSitemaps) {
      this.queue.set(url, { url, parent, depth });
    } else if (!this.isFull) {
      this.isFull = true;
      this.report(sitemapError('too-many-sitemaps', { limit: maxSitemaps }).of(url));
    }
  }

  /** A sitemap that is merely named twice is no problem. */
  private reportAnyLoop(sitemap: string, target: string, parent: Visit | undefined): void {
    for (let above = parent; above; above = above.parent) {
      if (above.url !== target && above.finalUrl !== target) continue;
      this.report(sitemapError('loop', { index: parent?.url }).of(sitemap));
      return;
    }
  }
}
