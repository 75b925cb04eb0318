import { LRUCache } from 'lru-cache';
import type { Profile } from '../../crawlers/agent.ts';
import { originOf, UrlError } from '../../match/url.ts';
import { SLASH } from '../../syntax/ascii.ts';
import { outliveRequest } from '../runtime.ts';
import { CachedSite } from './cached-site.ts';
import type { CacheEntry, FreshEntry } from './entry.ts';
import { roughNow } from './rough-clock.ts';

export type LoadEntry = (
  origin: string,
  expired: CacheEntry | undefined,
  signal: AbortSignal,
) => Promise<FreshEntry>;

interface Loading {
  readonly site: Promise<CachedSite>;
  readonly controller: AbortController;
}

/** Reordering the cache slows a verdict, so a busy site does it only this often. */
const RECENCY_MS = 1000;

/** Spares cutting the origin out as a string. The result is small enough for V8 not to box it. */
function hashOfOrigin(url: string): number {
  let hash = 0;
  for (let at = 'http://'.length; at < url.length; at++) {
    const code = url.charCodeAt(at);
    if (code === SLASH && at >= 'https://'.length) break;
    hash = (Math.imul(hash, 131) + code) | 0;
  }
  return hash & 0x3fffffff;
}

export function webOriginOf(url: string): string {
  const origin = originOf(url);
  if (!origin.startsWith('http')) throw new UrlError('invalid-url', url, 'is not an HTTP(S) URL');
  return origin;
}

/** This process's compiled files, bounded in bytes. All who want one origin share one load. */
export class SiteCache {
  private readonly sites: LRUCache<string, CachedSite>;
  /** A short cut into `sites`. Of two origins with one hash, one takes the long way. */
  private readonly byHash = new Map<number, CachedSite>();
  private readonly loading = new Map<string, Loading>();
  private readonly profile: Profile;
  private readonly loadEntry: LoadEntry;
  private latest: CachedSite | undefined;
  /** Whether `latest` is worth trying first, which it is not for a crawler that takes sites in turns. */
  private isRepeating = false;
  private closedWith: Error | undefined;

  constructor(profile: Profile, maxBytes: number, loadEntry: LoadEntry) {
    this.profile = profile;
    this.loadEntry = loadEntry;
    this.sites = new LRUCache({
      maxSize: maxBytes,
      // A file that outweighs the whole cache is kept alone, not fetched again for each URL.
      sizeCalculation: (site) => Math.min(site.bytes, maxBytes),
      dispose: (site) => {
        this.byHash.delete(hashOfOrigin(site.scope));
        this.latest = undefined;
      },
    });
  }

  /** The fresh site of a URL whose origin is written in canonical form, without parsing the URL. */
  peek(url: string): CachedSite | undefined {
    let site = this.latest;
    if (site === undefined || !this.isRepeating || url.indexOf(site.scope) !== 0) {
      site = this.byHash.get(hashOfOrigin(url));
      if (site === undefined || url.indexOf(site.scope) !== 0) return undefined;
      this.isRepeating = site === this.latest;
      this.latest = site;
    }
    const now = roughNow();
    if (now >= site.expiresAt) return undefined;
    if (now - site.usedAt > RECENCY_MS) {
      site.usedAt = now;
      this.sites.get(site.origin);
    }
    return site;
  }

  async get(url: string): Promise<CachedSite> {
    if (this.closedWith) throw this.closedWith;
    const origin = webOriginOf(url);
    const site = this.sites.get(origin);
    if (site?.isFresh) return site;
    // A slice of the URL would keep all of it in memory, so the origin is made anew.
    return (this.loading.get(origin) ?? this.load(new URL(origin).origin, site)).site;
  }

  put(origin: string, fresh: FreshEntry): CachedSite {
    if (this.closedWith) throw this.closedWith;
    const site = new CachedSite(origin, fresh, this.profile);
    this.sites.set(origin, site);
    this.byHash.set(hashOfOrigin(site.scope), site);
    return site;
  }

  close(reason: Error): void {
    this.closedWith = reason;
    for (const { controller } of this.loading.values()) controller.abort(reason);
    this.sites.clear();
  }

  private load(origin: string, expired: CachedSite | undefined): Loading {
    const controller = new AbortController();
    const site = this.loadEntry(origin, expired?.entry, controller.signal)
      .finally(() => controller.signal.throwIfAborted())
      .then((fresh) => this.put(origin, fresh))
      .finally(() => this.loading.delete(origin));
    outliveRequest(site);
    const loading = { site, controller };
    this.loading.set(origin, loading);
    return loading;
  }
}
