import { isOverloaded } from '../common/http-status.ts';
import type { AuditContext } from './context.ts';
import { isUtilityUrl } from './crawl/url-purpose.ts';
import { describeAnswer, type FetchedPage } from './fetch-page.ts';
import type { Block } from './judge.ts';
import { detail } from './messages.ts';
import { heededNoindexOf, keepsIndex } from './page-verdict.ts';
import { keyOf } from './url-key.ts';

/** What the audit knows of whether a URL should be found in search, and whether it can be. */
export class KnownPages {
  private readonly context: AuditContext;
  private readonly indexers: string[];
  /** The answers of the fetched pages that no crawler can index. */
  private readonly faults = new Map<string, string>();

  constructor(context: AuditContext) {
    this.context = context;
    this.indexers = context.plan.agents.filter(keepsIndex);
  }

  add(url: string, page: FetchedPage): void {
    const { indexers, faults, context } = this;
    const { status = 0 } = page;
    const hasNoindex =
      indexers.length > 0 && indexers.every((agent) => heededNoindexOf(page, agent));
    if (!hasNoindex && (status < 400 || isOverloaded(status))) return;
    const answer = describeAnswer(page);
    faults.set(keyOf(url, context.plan), hasNoindex ? detail('with-noindex', { answer }) : answer);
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

  /** The same block, as info if a draft causes it and search loses nothing by it. */
  excused(url: string, block: Block): Block {
    if (block.change !== 'new') return block;
    const { origin, liveOrigin } = this.context.plan;
    // A staging site often has a noindex that the live pages do not.
    const isUnindexableToday = origin === liveOrigin && this.faultOf(url) !== undefined;
    return isUnindexableToday || this.isUtility(url) ? { ...block, severity: 'info' } : block;
  }
}
