import { UrlError } from '../match/url.ts';
import type { AuditContext } from './context.ts';
import type { SiteScope } from './crawl/site-scope.ts';
import type { FetchedPage } from './fetch-page.ts';
import { type AgentFilter, asLink, type Block, softened } from './judge.ts';
import type { KnownPages } from './known-pages.ts';
import { type LinkKind, type LinkTarget, LinkTargets } from './link-targets.ts';
import { detail, gap } from './messages.ts';
import { Declined } from './requests.ts';
import { originPartOf } from './url-key.ts';

/** Whether a block hides what lies behind it both today and with any draft. */
export const isLasting = ({ change }: Block): boolean => change !== 'new' && change !== 'fixed';

/** Judges what pages lead to: redirects, canonicals, links, alternates, scripts, styles and images. */
export class LinkCheck {
  readonly targets: LinkTargets;
  private readonly context: AuditContext;
  private readonly scope: SiteScope;
  private readonly known: KnownPages;

  constructor(context: AuditContext, scope: SiteScope, known: KnownPages) {
    this.context = context;
    this.scope = scope;
    this.known = known;
    this.targets = new LinkTargets(context, (...target) => this.report(...target));
  }

  /** Gives the crawlers that get to the end of the page's redirects, out of those that start. */
  async checkRedirects(url: string, page: FetchedPage, agents: readonly string[]) {
    let arriving = agents;
    for (const target of page.redirects) {
      const words = detail('redirects-to', { url: target });
      for (const block of await this.blocksAt(target, arriving)) {
        const found = about(this.known.excused(url, block), words);
        this.context.findings.add({ id: 'redirect-blocked', url, ...found });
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
        findings.add({
          id: 'canonical-blocked',
          url,
          ...about(this.known.excused(url, block), words),
        });
      }
    }
    const page = redirects.at(-1) ?? url;
    const { scripts, stylesheets, preloads, images, icons, links, actions } = content;
    const allLinks = actions.length > 0 ? [...new Set([...links, ...actions])] : links;
    await this.targets.add(page, agents, {
      'link-blocked': allLinks.filter((link) => link !== page && this.scope.has(link)),
      'hreflang-blocked': content.alternates,
      'asset-blocked': new Set([...scripts, ...stylesheets, ...preloads]),
      'image-blocked': new Set([...images, ...icons]),
    });
  }

  private report(
    id: LinkKind,
    url: string,
    { rules, audience, linkedFrom, linkCount }: LinkTarget,
  ): void {
    for (const block of this.blocksBy(rules, url, audience, id === 'image-blocked')) {
      const words = detail('on-page', { url: linkedFrom[0] ?? '' });
      this.context.findings.add({
        id,
        url,
        ...about(this.withSeverityFor(id, url, block), words),
        linkedFrom,
        linkCount,
      });
    }
  }

  private withSeverityFor(kind: LinkKind, url: string, block: Block): Block {
    if (kind === 'link-blocked') return this.known.excusedAsLink(url, asLink(block));
    if (kind === 'hreflang-blocked') return block;
    // Other sites block their trackers and adverts, which no page needs.
    const isMinor = kind === 'image-blocked' || block.file !== undefined || !block.rule;
    return isMinor ? softened(block) : block;
  }

  async blocksAt(url: string, agents: readonly string[]): Promise<Block[]> {
    if (agents.length === 0) return [];
    return this.blocksBy(await this.context.judge.rulesOf(originPartOf(url)), url, agents);
  }

  private blocksBy(
    rules: LinkTarget['rules'],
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

const about = (block: Block, words: string): Block => ({
  ...block,
  detail: block.detail ? `${words}; ${block.detail}` : words,
});
