import { hash } from 'node:crypto';
import { UrlError } from '../match/url.ts';
import { withoutLogin } from '../urls/login.ts';
import type { AuditContext } from './context.ts';
import type { FetchedPage } from './fetch-page.ts';
import { type AgentFilter, type Block, softened } from './judge.ts';
import type { KindId } from './kinds.ts';
import { detail, gap } from './messages.ts';
import { Declined } from './requests.ts';

const MAX_REMEMBERED = 100_000;

/** Judges what pages lead to: redirects, canonicals, scripts, styles and images. */
export class LinkCheck {
  private readonly context: AuditContext;
  /** Most pages share their assets, which are judged and reported once. */
  private readonly judged = new Set<string>();
  private readonly reported = new Set<string>();

  constructor(context: AuditContext) {
    this.context = context;
  }

  /** A crawler meets each redirect, and then the content, only if nothing before has stopped it. */
  async check(url: string, page: FetchedPage, isOpen: AgentFilter): Promise<void> {
    const { findings } = this.context;
    const stopped = new Set<string>();
    const arrives: AgentFilter = (agent) => isOpen(agent) && !stopped.has(agent);
    for (const target of page.redirects) {
      for (const block of await this.blocksAt(target, arrives)) {
        findings.add({
          id: 'redirect-blocked',
          url,
          ...about(block, detail('redirects-to', { url: target })),
        });
        for (const agent of block.agents) stopped.add(agent);
      }
    }
    if (!page.content) return;
    const { canonical, scripts, stylesheets, images, omitted } = page.content;
    if (omitted > 0) findings.failed(gap('too-many-links', { count: omitted, url }));
    if (canonical && canonical !== url) {
      const words = detail('names-canonical', { url: canonical });
      for (const block of await this.blocksAt(canonical, arrives)) {
        findings.add({ id: 'canonical-blocked', url, ...about(block, words) });
      }
    }
    await this.checkAssets('asset-blocked', url, [...scripts, ...stylesheets], arrives);
    await this.checkAssets('image-blocked', url, images, arrives);
  }

  private async checkAssets(
    id: KindId,
    page: string,
    urls: readonly string[],
    arrives: AgentFilter,
  ) {
    const { plan, judge, findings } = this.context;
    if (!plan.agents.some(arrives)) return;
    const audience = plan.agents.map((agent) => Number(arrives(agent))).join('');
    const unseen = urls.map(withoutLogin).filter((url) => isNew(this.judged, `${audience} ${url}`));
    // The sites' files are fetched at once, so that slow sites do not add up.
    const origins = new Set(unseen.map((url) => new URL(url).origin));
    await Promise.all([...origins].map((origin) => judge.rulesOf(origin)));
    const words = detail('on-page', { url: page });
    for (const url of unseen) {
      for (const block of await this.blocksAt(url, arrives)) {
        if (!isNew(this.reported, `${block.severity} ${url}`)) continue;
        // Other sites block their trackers and adverts, which no page needs.
        const isMinor = id === 'image-blocked' || block.file !== undefined || !block.rule;
        findings.add({ id, url, ...about(isMinor ? softened(block) : block, words) });
      }
    }
  }

  private async blocksAt(url: string, isConcerned: AgentFilter): Promise<Block[]> {
    const { plan, judge, findings } = this.context;
    if (!plan.agents.some(isConcerned)) return [];
    const rules = await judge.rulesOf(new URL(url).origin);
    if (rules instanceof Declined) {
      // Pages often name a dead tracker, which does not make the audit a failure.
      findings.declined(gap('links'), rules.reason, false);
      return [];
    }
    try {
      const rows = rules.rowsFor(url);
      judge.noteUse(url, rules, rows);
      return judge.blocksIn(rules, rows, isConcerned);
    } catch (error) {
      if (!(error instanceof UrlError)) throw error;
      findings.failed(gap('link-unreadable', { cause: error.message }));
      return [];
    }
  }
}

function isNew(seen: Set<string>, key: string): boolean {
  // Every digest takes the same room, however long the address.
  const digest = hash('sha256', key, 'binary');
  if (seen.has(digest)) return false;
  if (seen.size < MAX_REMEMBERED) seen.add(digest);
  return true;
}

const about = (block: Block, words: string): Block => ({
  ...block,
  detail: block.detail ? `${words}; ${block.detail}` : words,
});
