import { hash } from 'node:crypto';
import { counted } from '../common/words.ts';
import { UrlError } from '../match/url.ts';
import { ADDRESS_LIMITS } from '../page/read-page.ts';
import { withoutLogin } from '../urls/login.ts';
import type { Context } from './context.ts';
import type { FetchedPage } from './fetch-page.ts';
import { type Block, type Concern, softened } from './judge.ts';
import type { KindId } from './kinds.ts';
import { Declined } from './visitor.ts';

const MAX_REMEMBERED = 100_000;

/** Judges what pages lead to: redirects, canonicals, scripts, styles and images. */
export class LinkCheck {
  private readonly context: Context;
  /** Most pages share their assets, which are judged and reported once. */
  private readonly judged = new Set<string>();
  private readonly reported = new Set<string>();

  constructor(context: Context) {
    this.context = context;
  }

  /** A crawler meets each redirect, and then the content, only if nothing before has stopped it. */
  async check(url: string, page: FetchedPage, isOpen: Concern): Promise<void> {
    const { plan, findings } = this.context;
    const stopped = new Set<string>();
    const arrives: Concern = (index) => isOpen(index) && !stopped.has(plan.agents[index] ?? '');
    for (const target of page.redirects) {
      for (const block of await this.blocksAt(target, arrives)) {
        findings.add({ id: 'redirect-blocked', url, ...about(block, `redirects to ${target}`) });
        for (const agent of block.agents) stopped.add(agent);
      }
    }
    if (!page.content) return;
    const { canonical, scripts, stylesheets, images, omitted } = page.content;
    if (omitted > 0) {
      findings.failed(`${counted(omitted, 'address', 'addresses')} in ${url}: ${ADDRESS_LIMITS}.`);
    }
    for (const block of canonical && canonical !== url
      ? await this.blocksAt(canonical, arrives)
      : []) {
      findings.add({ id: 'canonical-blocked', url, ...about(block, `names ${canonical}`) });
    }
    await this.checkAssets('asset-blocked', url, [...scripts, ...stylesheets], arrives);
    await this.checkAssets('image-blocked', url, images, arrives);
  }

  private async checkAssets(id: KindId, page: string, urls: readonly string[], arrives: Concern) {
    const audience = this.context.plan.agents.map((_, index) => Number(arrives(index))).join('');
    for (const address of urls) {
      const url = withoutLogin(address);
      if (!isNew(this.judged, `${audience} ${url}`)) continue;
      for (const block of await this.blocksAt(url, arrives)) {
        if (!isNew(this.reported, `${block.severity} ${url}`)) continue;
        // Other sites block their trackers and adverts, which no page needs.
        const isMinor = id === 'image-blocked' || block.file !== undefined || !block.rule;
        this.context.findings.add({
          id,
          url,
          ...about(isMinor ? softened(block) : block, `on ${page}`),
        });
      }
    }
  }

  private async blocksAt(url: string, isConcerned: Concern): Promise<Block[]> {
    const { plan, judge, findings } = this.context;
    if (!plan.agents.some((_, index) => isConcerned(index))) return [];
    const rules = await judge.rulesOf(new URL(url).origin);
    if (rules instanceof Declined) {
      // Pages often name a dead tracker, which does not make the audit a failure.
      findings.skipped(`Addresses that pages lead to: ${rules.message}.`);
      return [];
    }
    try {
      const decisions = rules.decide(url);
      judge.noteUse(url, rules, decisions);
      return judge.blocksIn(rules, decisions, isConcerned);
    } catch (error) {
      if (!(error instanceof UrlError)) throw error;
      findings.failed(error.message);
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
