import { detached } from '../common/detached.ts';
import { UrlError } from '../match/url.ts';
import type { AuditContext } from './context.ts';
import { originPartOf, type SiteScope } from './crawl/site-scope.ts';
import type { FetchedPage } from './fetch-page.ts';
import { type AgentFilter, asLink, type Block, type SiteRules, softened } from './judge.ts';
import { detail, gap } from './messages.ts';
import type { Example } from './report.ts';
import { Declined } from './requests.ts';

const MAX_REFERRERS = 3;
/** The memory for URLs, in characters, with `OVERHEAD` more for each. */
const ROOM = 16_000_000;
const OVERHEAD = 200;

const KINDS = ['link-blocked', 'hreflang-blocked', 'asset-blocked', 'image-blocked'] as const;
type Kind = (typeof KINDS)[number];

/** A URL that pages name. Most are on many pages, so they are counted first and judged at the end. */
interface Target {
  readonly rules: SiteRules | Declined;
  /** The crawlers that get to any of those pages. */
  audience: readonly string[];
  linkedFrom: string[];
  linkCount: number;
}

/** Whether a block hides what lies behind it both today and with any draft. */
export const isLasting = ({ change }: Block): boolean => change !== 'new' && change !== 'fixed';

/** Judges what pages lead to: redirects, canonicals, links, alternates, scripts, styles and images. */
export class LinkCheck {
  private readonly context: AuditContext;
  private readonly scope: SiteScope;
  private readonly targets: Record<Kind, Map<string, Target>> = {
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

  constructor(context: AuditContext, scope: SiteScope) {
    this.context = context;
    this.scope = scope;
  }

  /** Gives the crawlers that get to the end of the page's redirects, out of those that start. */
  async checkRedirects(url: string, page: FetchedPage, agents: readonly string[]) {
    let arriving = agents;
    for (const target of page.redirects) {
      const words = detail('redirects-to', { url: target });
      for (const block of await this.blocksAt(target, arriving)) {
        this.context.findings.add({ id: 'redirect-blocked', url, ...about(block, words) });
        if (isLasting(block)) arriving = arriving.filter((agent) => !block.agents.includes(agent));
      }
    }
    return arriving;
  }

  /** `agents` are the crawlers that get to the page. */
  async checkContent(url: string, { content, redirects }: FetchedPage, agents: readonly string[]) {
    const { findings } = this.context;
    if (!content) return;
    const { canonical, omitted } = content;
    if (omitted > 0) findings.failed(gap('too-many-links', { count: omitted, url }));
    if (agents.length === 0) return;
    if (canonical && canonical !== url) {
      const words = detail('names-canonical', { url: canonical });
      for (const block of await this.blocksAt(canonical, agents)) {
        findings.add({ id: 'canonical-blocked', url, ...about(block, words) });
      }
    }
    const page = redirects.at(-1) ?? url;
    const isCounted = this.counted.has(page);
    this.counted.add(page);
    const audience = this.audienceOf(agents);
    const note = (kind: Kind, urls: Iterable<string>) =>
      this.note(kind, urls, page, audience, isCounted);
    await note(
      'asset-blocked',
      new Set([...content.scripts, ...content.stylesheets, ...content.preloads]),
    );
    await note('image-blocked', new Set([...content.images, ...content.icons]));
    await note('hreflang-blocked', content.alternates);
    await note(
      'link-blocked',
      content.links.filter((link) => link !== page && this.scope.has(link)),
    );
    if (this.used > ROOM) this.makeRoom();
  }

  /** The pages that were seen to link to a URL. */
  linksTo(url: string): Pick<Example, 'linkedFrom' | 'linkCount'> | undefined {
    const target =
      this.targets['link-blocked'].get(url) ?? this.targets['hreflang-blocked'].get(url);
    return target && { linkedFrom: target.linkedFrom, linkCount: target.linkCount };
  }

  /** Adds the findings for all that pages name, the most linked first. It fetches nothing. */
  finish(): void {
    for (const kind of KINDS) {
      const targets = [...this.targets[kind]].sort(([, a], [, b]) => b.linkCount - a.linkCount);
      for (const [url, target] of targets) this.report(kind, url, target);
    }
  }

  private async note(
    kind: Kind,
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
   * Judges and forgets the URLs that the fewest pages name, until half the room is free. One that
   * turns up again is judged again, so only the count of pages that link to it can be too low.
   */
  private makeRoom(): void {
    for (let most = 1; this.used > ROOM / 2; most *= 2) {
      for (const kind of KINDS) {
        for (const [url, target] of this.targets[kind]) {
          if (target.linkCount > most) continue;
          this.report(kind, url, target);
          this.targets[kind].delete(url);
          this.used -= url.length + OVERHEAD;
        }
      }
    }
  }

  private report(id: Kind, url: string, { rules, audience, linkedFrom, linkCount }: Target): void {
    for (const block of this.blocksBy(rules, url, audience, id === 'image-blocked')) {
      const words = detail('on-page', { url: linkedFrom[0] ?? '' });
      this.context.findings.add({
        id,
        url,
        ...about(weighed(id, block), words),
        linkedFrom,
        linkCount,
      });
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

  async blocksAt(url: string, agents: readonly string[]): Promise<Block[]> {
    if (agents.length === 0) return [];
    return this.blocksBy(await this.context.judge.rulesOf(originPartOf(url)), url, agents);
  }

  private blocksBy(
    rules: Target['rules'],
    url: string,
    agents: readonly string[],
    isImage = false,
  ) {
    const { judge, findings } = this.context;
    if (rules instanceof Declined) {
      // Pages often name a dead tracker, which does not make the audit a failure.
      findings.declined(gap('links'), rules.reason, false);
      return [];
    }
    try {
      const rows = isImage ? rules.imageRowsFor(url) : rules.rowsFor(url);
      const isConcerned: AgentFilter = (agent) => agents.includes(agent);
      judge.noteUse(url, rules, rows);
      return judge.blocksIn(rules, rows, isConcerned);
    } catch (error) {
      if (!(error instanceof UrlError)) throw error;
      findings.failed(gap('link-unreadable', { cause: error.message }));
      return [];
    }
  }
}

function weighed(kind: Kind, block: Block): Block {
  if (kind === 'link-blocked') return asLink(block);
  if (kind === 'hreflang-blocked') return block;
  // Other sites block their trackers and adverts, which no page needs.
  const isMinor = kind === 'image-blocked' || block.file !== undefined || !block.rule;
  return isMinor ? softened(block) : block;
}

const about = (block: Block, words: string): Block => ({
  ...block,
  detail: block.detail ? `${words}; ${block.detail}` : words,
});
