import { setImmediate as nextTurn } from 'node:timers/promises';
import { tidySum, type WeightedRow } from '../analysis/url-weights.ts';
import { shortened } from '../common/words.ts';
import { UrlError } from '../match/url.ts';
import { withoutLogin } from '../urls/login.ts';
import type { AuditContext } from './context.ts';
import { type Block, type SiteRules, softened } from './judge.ts';
import { conclusion, gap } from './messages.ts';
import type { Traffic } from './report.ts';
import { SiteLookup } from './site-lookup.ts';
import { keyOf } from './url-key.ts';

const URLS_AT_ONCE = 5000;

interface Loss {
  urls: number;
  weight: number;
}

/** What one crawler is kept from: in all, and by the draft alone. */
interface Losses {
  readonly agent: string;
  readonly all: Loss;
  readonly added: Loss;
}

/** Judges every URL of the user's list, and adds up the traffic that is blocked. */
export class ListCheck {
  /** How many URLs were judged, and how many of them by the file under audit. */
  judged = 0;
  private own = 0;
  private total = 0;
  private readonly context: AuditContext;
  private readonly losses: Losses[];

  constructor(context: AuditContext) {
    this.context = context;
    const none = () => ({ urls: 0, weight: 0 });
    this.losses = context.plan.agents.map((agent) => ({ agent, all: none(), added: none() }));
  }

  async run(): Promise<void> {
    const { plan, findings } = this.context;
    const { urls, weights, unreadable } = plan.list;
    const refuse = (url: string) =>
      findings.failed(gap('not-a-url', { url: shortened(withoutLogin(url), 200) }));
    unreadable.forEach(refuse);
    const sites = new SiteLookup(this.context);
    let done = 0;
    const tables = weights.columns.map((all) => ({ all, table: { weightColumn: all.column } }));
    while (done < urls.size) {
      const [url, weight] = [urls.at(done), weights.at(done)];
      const own = tables
        .filter(({ all }) => all.has(done))
        .map(({ all, table }) => ({ weight: all.at(done), table }));
      try {
        const rules = sites.known(url) ?? (await sites.find(url));
        if (rules) this.check(url, weight, own, rules);
      } catch (error) {
        if (!(error instanceof UrlError)) throw error;
        refuse(url);
      }
      if (++done % URLS_AT_ONCE > 0) continue;
      await findings.flush();
      await nextTurn(undefined, { signal: plan.signal });
    }
    sites.noteGaps('listed-urls', true);
    const { liveOrigin: origin } = plan;
    const count = this.judged - this.own;
    if (plan.draft && count > 0) {
      if (this.own > 0) findings.skipped(gap('listed-elsewhere', { count, origin }));
      else findings.failed(gap('draft-unused', { what: 'listed', origin }));
    }
    const fetched = plan.list.toFetch().length;
    if (fetched < urls.size) {
      findings.skipped(gap('list-not-fetched', { count: urls.size - fetched, fetched }));
    }
  }

  private check(url: string, weight: number, weights: WeightedRow[], rules: SiteRules): void {
    const { plan, judge, findings } = this.context;
    const rows = rules.rowsFor(url);
    if (rules.isMain) for (const each of weights) judge.comparison?.count(keyOf(url, plan), each);
    judge.noteUse(url, rules, rows);
    this.judged++;
    this.total += weight;
    if (rules.isMain) this.own++;
    const hasTraffic = weights.some((each) => each.weight);
    const isHome = findings.isHome(url);
    for (const block of judge.blocksIn(rules, rows)) {
      // A listed page with no traffic may well be meant to be blocked.
      const isHarmful = hasTraffic || isHome || block.change === 'new';
      findings.addOnce({ id: 'page-blocked', url, ...(isHarmful ? block : softened(block)) });
      if (block.change !== 'fixed') this.addLoss(block, weight);
    }
  }

  private addLoss({ agents, change }: Block, weight: number): void {
    for (const { agent, all, added } of this.losses) {
      if (!agents.includes(agent)) continue;
      for (const loss of change === 'new' ? [all, added] : [all]) {
        loss.urls++;
        loss.weight += weight;
      }
    }
  }

  get traffic(): Traffic | undefined {
    const { plan, judge } = this.context;
    const { column } = plan.list;
    const { losses, judged: urls } = this;
    const total = tidySum(this.total);
    const lead = losses.find(({ agent }) => /^googlebot$/i.test(agent)) ?? losses[0];
    if (column === undefined || !lead || urls === 0) return undefined;
    const { agent, all, added } = lead;
    const scale = { agent, column, total, listed: urls };
    const kept = { urls: all.urls - added.urls, weight: all.weight - added.weight };
    const { message } =
      judge.comparison?.before && this.own > 0
        ? conclusion('traffic-lost', { ...scale, added, kept })
        : conclusion('traffic-blocked', { ...scale, all });
    const blocked = losses.map((loss) => ({
      agent: loss.agent,
      urls: loss.all.urls,
      weight: tidySum(loss.all.weight),
    }));
    return { column, urls, total, blocked, message };
  }
}
