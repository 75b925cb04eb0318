import { setImmediate as nextTurn } from 'node:timers/promises';
import { PackedNumbers } from '../common/packed.ts';
import { shortened } from '../common/words.ts';
import { UrlError } from '../match/url.ts';
import { withoutLogin } from '../urls/login.ts';
import type { AuditContext } from './context.ts';
import { type SiteRules, softened } from './judge.ts';
import { gap } from './messages.ts';
import { noteOutsideDraft } from './outside-draft.ts';
import { SiteLookup } from './site-lookup.ts';

const URLS_AT_ONCE = 5000;

/** Judges every URL of the user's list. */
export class ListCheck {
  judged = 0;
  /** How many were judged by the file under audit. */
  private own = 0;
  private readonly context: AuditContext;
  /** For each weight column, what the draft's tally knows it by. */
  private readonly tables;
  /** For each URL that the draft newly blocks, the place of its site in `sites`, from 1. */
  private readonly newlyBlocked = new PackedNumbers(Uint8Array);
  private readonly sites: SiteRules[] = [];

  constructor(context: AuditContext) {
    this.context = context;
    const { columns } = context.plan.list.weights;
    this.tables = columns.map((weights, place) => ({
      weights,
      weightColumn: weights.column,
      measure: String(place),
    }));
  }

  async run(): Promise<void> {
    const { plan, findings } = this.context;
    const { urls, unreadable } = plan.list;
    const refuse = (url: string) =>
      findings.failed(gap('not-a-url', { url: shortened(withoutLogin(url), 200) }));
    unreadable.forEach(refuse);
    const sites = new SiteLookup(this.context);
    for (let id = 0; id < urls.size; id++) {
      const url = urls.at(id);
      try {
        const rules = sites.known(url) ?? (await sites.find(url));
        if (rules) this.check(id, url, rules);
      } catch (error) {
        if (!(error instanceof UrlError)) throw error;
        refuse(url);
      }
      if ((id + 1) % URLS_AT_ONCE > 0) continue;
      await findings.flush();
      await nextTurn(undefined, { signal: plan.signal });
    }
    sites.noteGaps('listed-urls', true);
    const { weights } = findings.traffic.leftOut;
    const hasMostTraffic = weights.some(({ weight, total }) => weight > total / 2);
    const others = this.judged - this.own;
    noteOutsideDraft(this.context, 'listed', { own: this.own, others, hasMostTraffic });
  }

  private check(id: number, url: string, rules: SiteRules): void {
    const { plan, judge, findings } = this.context;
    const rows = rules.rowsFor(url);
    judge.noteUse(url, rules, rows);
    this.judged++;
    if (rules.isMain) this.own++;
    if (rules.isMain || !plan.draft) findings.traffic.noteJudged(id);
    const figures = this.tables.filter(({ weights }) => weights.has(id));
    for (const table of rules.isMain ? figures : []) {
      judge.comparison?.count(url, { weight: table.weights.at(id), table });
    }
    for (const block of judge.blocksIn(rules, rows)) {
      findings.traffic.noteBlock(id, block);
      if (block.change === 'new') {
        if (!this.sites.includes(rules)) this.sites.push(rules);
        this.newlyBlocked.set(id, this.sites.indexOf(rules) + 1);
        continue;
      }
      // A page that is known to have no traffic may well be meant to be blocked.
      const isUnvisited = figures.length > 0 && !figures.some(({ weights }) => weights.at(id));
      const isMinor = isUnvisited && !findings.isHome(url);
      findings.addDistinct({ id: 'page-blocked', url, ...(isMinor ? softened(block) : block) });
    }
  }

  /** What the draft newly blocks waits until pages are fetched, since they may tell more of it. */
  async finish(): Promise<void> {
    const { plan, judge, findings } = this.context;
    const { urls, requestedCount: fetched, isFetchedWhole } = plan.list;
    for (let id = 0; id < urls.size; id++) {
      const rules = this.sites[this.newlyBlocked.at(id) - 1];
      if (!rules) continue;
      const url = urls.at(id);
      for (const block of judge.blocksIn(rules, rules.rowsFor(url))) {
        if (block.change === 'new') findings.addDistinct({ id: 'page-blocked', url, ...block });
      }
      if (findings.unsentCount >= URLS_AT_ONCE) await findings.flush();
    }
    if (!isFetchedWhole && fetched < urls.size) {
      findings.skipped(gap('list-not-fetched', { count: urls.size - fetched, fetched }));
    }
  }
}
