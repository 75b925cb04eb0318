import type { Profile } from '../../crawlers/agent.ts';
import { sizedPolicyFor } from '../../match/internal.ts';
import type { Policy } from '../../match/policy.ts';
import { parse } from '../../match/robots.ts';
import type { ProxyUsed } from '../http/errors.ts';
import { meantCrawlDelay } from '../pace/meant-delay.ts';
import type { CacheEntry, FreshEntry } from './entry.ts';

// An upper bound on what V8 holds, in bytes. `npm run bench -- client` compares it with the heap.
const BYTES_OF_SITE = 2200;

export const bodyOf = ({ copy }: CacheEntry): Buffer => Buffer.from(copy?.body ?? '', 'base64');

/** The body is most of it, and is only counted. */
function lengthOfText({ outcome, copy }: CacheEntry): number {
  return JSON.stringify([outcome, { ...copy, body: '' }]).length + (copy?.body.length ?? 0);
}

/** An entry, compiled for one agent. */
export class CachedSite {
  readonly origin: string;
  /** The start of each URL of the site. */
  readonly scope: string;
  readonly entry: CacheEntry;
  /** As `Date.now()` counts. */
  readonly expiresAt: number;
  /** When the cache last moved it to the front. */
  usedAt = Date.now();
  readonly policy: Policy;
  /** Whether nothing may be crawled: the site is unreachable, and there is no older copy. */
  readonly blocksEverything: boolean;
  readonly bytes: number;
  /** In seconds. Unlike the policy's, it counts a line with a slip, such as `Crawl-delay: 2s`. */
  readonly crawlDelay: number | undefined;
  /** The proxy whose own refusal may have been taken for "there is no file". */
  readonly doubtedProxy: ProxyUsed | undefined;
  /** With `doubtedProxy`, what other routes have found, by the id of their proxy. */
  byOtherRoutes: Map<string, Promise<CachedSite>> | undefined;

  constructor(origin: string, { entry, freshForMs, doubtedProxy }: FreshEntry, profile: Profile) {
    const body = bodyOf(entry);
    this.scope = `${origin}/`;
    const { policy, bytes } = sizedPolicyFor(parse(body), profile, this.scope);
    const meant = meantCrawlDelay(body, profile);
    this.crawlDelay = meant ? Math.max(meant, policy.crawlDelay ?? 0) : policy.crawlDelay;
    this.doubtedProxy = entry.outcome.result === 'unavailable' ? doubtedProxy : undefined;
    this.origin = origin;
    this.entry = entry;
    this.expiresAt = Date.now() + freshForMs;
    this.policy = policy;
    this.blocksEverything = entry.outcome.result === 'unreachable' && !entry.copy;
    this.bytes = BYTES_OF_SITE + lengthOfText(entry) + bytes;
  }

  get isFresh(): boolean {
    return Date.now() < this.expiresAt;
  }

  isAllowed(url: string): boolean {
    // The policy goes first, so that a bad URL is an error whatever state the site is in.
    return this.policy.isAllowed(url) && !this.blocksEverything;
  }
}
