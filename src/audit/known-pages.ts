import { isOverloaded } from '../common/http-status.ts';
import type { AuditContext } from './context.ts';
import { homeFolderOf, isUtilityUrl } from './crawl/url-purpose.ts';
import { shapeOf, withoutTracking } from './crawl/url-shape.ts';
import { describeAnswer, type FetchedPage, originalOf } from './fetch-page.ts';
import { type Block, softened } from './judge.ts';
import { detail } from './messages.ts';
import { heededNoindexOf, keepsIndex } from './page-verdict.ts';
import { keyOf } from './url-key.ts';

/** What the audit knows of whether a URL should be found in search, and whether it can be. */
export class KnownPages {
  private readonly context: AuditContext;
  private readonly indexers: string[];
  /** The answers of the fetched pages that no crawler can index. */
  private readonly faults = new Map<string, string>();
  /** These three go by the numbers of `judge.seen`, since a crawl may have many pages. */
  private readonly loaded = new Set<number>();
  private readonly data = new Set<number>();
  /** The canonical of each page that is a copy of another. */
  private readonly originals = new Map<number, string>();

  constructor(context: AuditContext) {
    this.context = context;
    this.indexers = context.plan.agents.filter(keepsIndex);
  }

  add(url: string, page: FetchedPage): void {
    const { indexers, faults, context } = this;
    const { status = 0 } = page;
    if (page.content) this.addContent(url, page);
    const hasNoindex =
      indexers.length > 0 && indexers.every((agent) => heededNoindexOf(page, agent));
    if (!hasNoindex && (status < 400 || isOverloaded(status))) return;
    const answer = describeAnswer(page);
    faults.set(keyOf(url, context.plan), hasNoindex ? detail('with-noindex', { answer }) : answer);
  }

  private addContent(asked: string, page: FetchedPage): void {
    const url = page.redirects.at(-1) ?? asked;
    for (const number of [this.numberOf(asked), this.numberOf(url)]) {
      this.loaded.add(number);
      if (page.isData) this.data.add(number);
    }
    const original = originalOf(asked, page);
    if (original && mayBeCopyOf(url, original)) this.originals.set(this.numberOf(url), original);
  }

  private numberOf(url: string): number {
    return this.context.judge.seen.numberOf(url);
  }

  /** Why a fetched page cannot be indexed, reading on from its URL: "answered 404". */
  faultOf(url: string): string | undefined {
    return this.faults.get(keyOf(url, this.context.plan));
  }

  hasTraffic(url: string): boolean {
    return this.context.plan.list.hasTraffic(url);
  }

  isWanted(url: string): boolean {
    return this.hasTraffic(url) || this.context.judge.seen.has('sitemap', url);
  }

  /** Whether it is a cart, a login, a search or the like, which nobody is known to look for. */
  isUtility(url: string): boolean {
    return isUtilityUrl(url) && !this.isWanted(url);
  }

  /** Whether search can do without it: a utility, a feed, or a known page with tracking parameters. */
  isDispensable(url: string): boolean {
    if (this.isWanted(url)) return false;
    if (isUtilityUrl(url) || this.data.has(this.numberOf(url))) return true;
    const plain = withoutTracking(url);
    return plain !== url && (this.isWanted(plain) || this.loaded.has(this.numberOf(plain)));
  }

  /** As `excused`, for a block of the URL itself, and not of where it leads. */
  excusedAsLink(url: string, block: Block): Block {
    if (block.change !== 'new') return block;
    if (this.isDispensable(url)) return { ...block, severity: 'info' };
    const original = this.originals.get(this.numberOf(url));
    const isCopy = original && !this.faultOf(original) && !this.isWanted(url);
    // Still a warning: crawlers no longer see the canonical, so links to the copy count for nothing.
    return this.excused(url, isCopy ? softened(block) : block);
  }

  /** The same block, as info if a draft causes it and search loses nothing by it. */
  excused(url: string, block: Block): Block {
    if (block.change !== 'new') return block;
    const { origin, liveOrigin } = this.context.plan;
    // A staging site often has a noindex that the live pages do not.
    const isUnindexableToday = origin === liveOrigin && this.faultOf(url) !== undefined;
    return isUnindexableToday || this.isUtility(url) ? { ...block, severity: 'info' } : block;
  }
}

/** Templates often name the home page, or a list's first page, on pages with content of their own. */
function mayBeCopyOf(url: string, canonical: string): boolean {
  const [page, original] = [shapeOf(url), shapeOf(canonical)];
  if (page.list && !original.list) return false;
  return homeFolderOf(canonical) === undefined || homeFolderOf(withoutTracking(url)) !== undefined;
}
