import { detached } from '../../common/detached.ts';
import { textProblem } from '../cells.ts';
import { withoutLogin } from '../login.ts';
import { hasValueAfterSpace } from '../trailing-text.ts';
import { type SitemapError, sitemapError } from './error.ts';
import { MAX_ENTRIES } from './limits.ts';

export type SitemapFormat = 'urlset' | 'index' | 'text' | 'rss' | 'atom';

export interface SitemapEntry {
  /** `sitemap` is a child of an index. */
  kind: 'page' | 'sitemap';
  /** As written, trimmed and with escapes undone. It starts with http:// or https://. */
  url: string;
  /** As written. In a feed, the item's date. */
  lastmod?: string;
  changefreq?: string;
  priority?: number;
  /** The page in other languages, from `<xhtml:link rel="alternate" hreflang>`. URLs are as written. */
  alternates?: { hreflang: string; url: string }[];
  /** From `<image:loc>`, as written. */
  images?: string[];
}

export type Fields = Partial<Record<'url' | 'lastmod' | 'changefreq' | 'priority', string>> &
  Pick<SitemapEntry, 'alternates' | 'images'>;

// URL parsers drop tabs and line breaks, which would join two values into one URL.
const FULL_URL = /^https?:\/\/[^\s/][^\t\n\r\uFFFD]*$/i;

const shown = (url: string) => withoutLogin(url).slice(0, 100);

/** Where a document was asked for, and where it was found after redirects. */
interface Source {
  readonly url: string;
  readonly finalUrl: string;
}

/** Gathers one document's entries, whatever its format. */
export class Entries {
  format: SitemapFormat | undefined;
  readonly source: Source | undefined;
  private batch: SitemapEntry[] = [];
  private count = 0;
  private badCount = 0;
  private firstBad: { entry: number; url: string } | undefined;
  private firstMisplaced: string | undefined;

  constructor(source?: Source) {
    this.source = source;
  }

  add(kind: SitemapEntry['kind'], fields: Fields): void {
    const { url = '', lastmod, changefreq, priority, alternates, images } = fields;
    if (++this.count > MAX_ENTRIES) throw sitemapError('too-many-entries', { limit: MAX_ENTRIES });
    if (!FULL_URL.test(url) || (url.includes(' ') && this.holdsMoreThanUrl(url))) {
      this.firstBad ??= { entry: this.count, url: shown(url) };
      this.badCount++;
      return;
    }
    const entry: SitemapEntry & { sitemap?: string } = { kind, url: detached(url) };
    if (lastmod) entry.lastmod = detached(lastmod);
    if (changefreq) entry.changefreq = detached(changefreq);
    if (priority && Number.isFinite(Number(priority))) entry.priority = Number(priority);
    if (alternates) entry.alternates = alternates;
    if (images) entry.images = images;
    if (this.source) entry.sitemap = this.source.url;
    this.batch.push(entry);
  }

  /** Notes a URL that is outside any `<loc>`. */
  addMisplaced(url: string): void {
    this.firstMisplaced ??= shown(url);
  }

  take(): SitemapEntry[] {
    const { batch } = this;
    this.batch = [];
    return batch;
  }

  /** One problem for each reason why entries were left out, however many there were. */
  get problems(): SitemapError[] {
    const { firstBad, badCount: count, firstMisplaced: first } = this;
    return [
      ...(firstBad ? [sitemapError('bad-entry', { count, ...firstBad })] : []),
      ...(first ? [sitemapError('malformed/outside-loc', { first })] : []),
    ];
  }

  /** In XML a closing tag ends the URL. In a text sitemap, other values may follow it on the line. */
  private holdsMoreThanUrl(url: string): boolean {
    return textProblem(url) !== undefined || (this.format === 'text' && hasValueAfterSpace(url));
  }
}
