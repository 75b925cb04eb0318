import { detached } from '../common/detached.ts';
import type { AuditContext } from './context.ts';
import type { SiteRules } from './judge.ts';
import type { Example } from './report.ts';
import type { Declined } from './requests.ts';
import { originPartOf } from './url-key.ts';

const MAX_REFERRERS = 3;
/** The memory for URLs, in characters, with `OVERHEAD` more for each. */
const ROOM = 8_000_000;
const OVERHEAD = 200;

const KINDS = ['link-blocked', 'hreflang-blocked', 'asset-blocked', 'image-blocked'] as const;
/** How a page uses a URL, named by the finding that a block of it gives. */
export type LinkKind = (typeof KINDS)[number];

/** A URL that pages name. */
export interface LinkTarget {
  readonly rules: SiteRules | Declined;
  /** The crawlers that get to any of those pages. */
  audience: readonly string[];
  linkedFrom: string[];
  linkCount: number;
}

type Judge = (kind: LinkKind, url: string, target: LinkTarget) => void;

/**
 * Counts the pages that name each URL, in bounded memory. Most URLs are on many pages, so each is
 * handed to `judge` only at the end, or when its room is needed.
 */
export class LinkTargets {
  private readonly context: AuditContext;
  private readonly judge: Judge;
  private readonly targets: Record<LinkKind, Map<string, LinkTarget>> = {
    'link-blocked': new Map(),
    'hreflang-blocked': new Map(),
    'asset-blocked': new Map(),
    'image-blocked': new Map(),
  };
  /** One array for each set of crawlers, so that audiences compare by identity. */
  private readonly audiences = new Map<string, readonly string[]>();
  /** Several URLs may redirect to one page, which counts once. */
  private readonly counted = new Set<string>();
  private used = 0;

  constructor(context: AuditContext, judge: Judge) {
    this.context = context;
    this.judge = judge;
  }

  /** Takes all that a page names. `agents` are the crawlers that get to it. */
  async add(page: string, agents: readonly string[], named: Record<LinkKind, Iterable<string>>) {
    const isCounted = this.counted.has(page);
    this.counted.add(page);
    const audience = this.audienceOf(agents);
    for (const kind of KINDS) await this.count(kind, named[kind], page, audience, isCounted);
    if (this.used > ROOM) this.makeRoom();
  }

  /** The pages that were seen to link to a URL. */
  linksTo(url: string): Pick<Example, 'linkedFrom' | 'linkCount'> | undefined {
    const target =
      this.targets['link-blocked'].get(url) ?? this.targets['hreflang-blocked'].get(url);
    return target && { linkedFrom: target.linkedFrom, linkCount: target.linkCount };
  }

  /** Hands over all that are left, the most linked first. */
  finish(): void {
    for (const kind of KINDS) {
      const targets = [...this.targets[kind]].sort(([, a], [, b]) => b.linkCount - a.linkCount);
      for (const [url, target] of targets) this.judge(kind, url, target);
    }
  }

  private async count(
    kind: LinkKind,
    urls: Iterable<string>,
    page: string,
    audience: readonly string[],
    isCounted: boolean,
  ): Promise<void> {
    const targets = this.targets[kind];
    const unseen: string[] = [];
    for (const url of urls) {
      const target = targets.get(url);
      if (!target) {
        unseen.push(url);
        continue;
      }
      if (target.audience !== audience) target.audience = this.union(target.audience, audience);
      if (isCounted || target.linkCount++ >= MAX_REFERRERS) continue;
      // Unlike `push`, this leaves no spare room in the array.
      target.linkedFrom = target.linkedFrom.concat(page);
    }
    // The sites' files are fetched at once, so that slow sites do not add up.
    const origins = [...new Set(unseen.map(originPartOf))];
    const loaded = await Promise.all(origins.map((origin) => this.context.judge.rulesOf(origin)));
    const rulesByOrigin = new Map(origins.map((origin, i) => [origin, loaded[i]]));
    for (const url of unseen) {
      const rules = rulesByOrigin.get(originPartOf(url));
      if (rules) targets.set(detached(url), { rules, audience, linkedFrom: [page], linkCount: 1 });
      this.used += url.length + OVERHEAD;
    }
  }

  /**
   * Hands over and forgets the URLs that the fewest pages name, until half the room is free. One that
   * turns up again is judged again, so only the count of pages that link to it can be too low.
   */
  private makeRoom(): void {
    for (let most = 1; this.used > ROOM / 2; most *= 2) {
      for (const kind of KINDS) {
        for (const [url, target] of this.targets[kind]) {
          if (target.linkCount > most) continue;
          this.judge(kind, url, target);
          this.targets[kind].delete(url);
          this.used -= url.length + OVERHEAD;
        }
      }
    }
  }

  private audienceOf(agents: readonly string[]): readonly string[] {
    const key = agents.join('\n');
    if (!this.audiences.has(key)) this.audiences.set(key, agents);
    return this.audiences.get(key) ?? agents;
  }

  private union(some: readonly string[], others: readonly string[]): readonly string[] {
    if (others.every((agent) => some.includes(agent))) return some;
    const { agents } = this.context.plan;
    return this.audienceOf(
      agents.filter((agent) => some.includes(agent) || others.includes(agent)),
    );
  }
}
