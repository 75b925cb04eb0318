import { isLockedOut, isRetryableStatus } from '../common/http-status.ts';
import { counted } from '../common/words.ts';
import type { RuleLine } from '../match/policy.ts';
import { originOf, UrlError } from '../match/url.ts';
import type { SitemapFetch } from '../urls/sitemap/download.ts';
import type { SitemapError } from '../urls/sitemap/error.ts';
import { MAX_BYTES } from '../urls/sitemap/limits.ts';
import { type SitemapInfo, walkSitemaps } from '../urls/sitemap/walk.ts';
import { type Context, noteDeclined } from './context.ts';
import type { Rules } from './judge.ts';
import type { SitemapSummary } from './report.ts';
import { Sample } from './sample.ts';
import { folderOf, Sections } from './sections.ts';
import { Declined } from './visitor.ts';

const MAX_SUMMARIES = 1000;
// One byte more lets the reader see that a sitemap is over the limit.
const REQUEST = { maxBytes: MAX_BYTES + 1, defaultTimeout: 120_000 };
const LEAVES_URLS_UNREAD = new Set<SitemapError['code']>([
  'fetch-failed',
  'timeout',
  'truncated',
  'malformed',
  'broken-gzip',
  'too-large',
  'too-many-entries',
  'too-deep',
  'too-many-sitemaps',
]);

/** Judges every URL in the sitemaps, and keeps only counts, examples and a sample. */
export class SitemapCheck {
  readonly sections: Sections;
  readonly sample: Sample;
  readonly summaries = new Map<string, SitemapSummary>();
  count = 0;
  private readonly context: Context;
  private expected = 0;
  /** The usual address, when it is tried for want of any other. */
  private guess: string | undefined;
  /** How many URLs could not be judged, and how many robotskit may not sample, by the reason. */
  private readonly unjudged = new Map<string, { reason: Declined; urls: number }>();
  private readonly closed = new Map<Rules, number>();

  constructor(context: Context) {
    this.context = context;
    this.sections = new Sections(context.plan.agents);
    this.sample = new Sample(context.plan.pages);
  }

  async run(): Promise<void> {
    const { plan, judge, main, findings } = this.context;
    const named = [plan.sitemaps, judge.audited.sitemaps, main.robots.sitemaps];
    let urls = named.find((list) => list?.length);
    if (!urls) {
      this.guess = `${plan.origin}/sitemap.xml`;
      urls = [this.guess];
    }
    this.expected = urls.length;
    const walk = walkSitemaps(urls, {
      fetch: this.fetch,
      signal: plan.signal,
      // Each request has a deadline of its own, which leaves out the wait for its turn.
      timeout: Number.POSITIVE_INFINITY,
      onProblem: (problem) => this.noteProblem(problem),
      onSitemap: (sitemap) => this.noteSitemap(sitemap),
    });
    try {
      let rules: Rules | Declined | undefined;
      let prefix = '';
      for await (const batch of walk.batches()) {
        for (const { url, sitemap } of batch) {
          try {
            if (!rules || !url.startsWith(prefix)) {
              const origin = originOf(url);
              [rules, prefix] = [await judge.rulesOf(origin), `${origin}/`];
            }
            this.check(url, rules);
          } catch (error) {
            if (!(error instanceof UrlError)) throw error;
            const found = { url: sitemap, detail: error.message };
            findings.add({ id: 'sitemap-problem', severity: 'warning', agents: [], ...found });
          }
        }
        await findings.flush();
      }
    } finally {
      this.noteGaps();
    }
  }

  private check(url: string, rules: Rules | Declined): void {
    const { plan, judge, visitor, findings } = this.context;
    if (rules instanceof Declined) {
      const urls = (this.unjudged.get(rules.message)?.urls ?? 0) + 1;
      this.unjudged.set(rules.message, { reason: rules, urls });
      return;
    }
    const decisions = rules.decide(url);
    const { origin } = rules.live;
    const section = rules.isMain ? folderOf(url) : origin;
    const blocks = judge.blocksIn(rules, decisions);
    judge.noteUse(url, rules, decisions);
    this.sections.add(section, decisions);
    for (const block of blocks) {
      findings.add({ id: 'sitemap-url-blocked', url, ...block });
      if (block.rule && endsMidName(block.rule, url.slice(origin.length))) {
        const severity = block.severity === 'info' ? 'info' : 'warning';
        findings.add({ id: 'rule-catches-neighbours', url, ...block, severity });
      }
    }
    if (plan.pages === 0) return;
    // Blocked pages are sampled apart, since a noindex hides among them.
    const stratum = `${section} ${blocks[0]?.severity ?? ''}`;
    if (visitor.mayFetch(rules.live, url)) this.sample.offer(url, stratum);
    else this.closed.set(rules, (this.closed.get(rules) ?? 0) + 1);
  }

  private readonly fetch: SitemapFetch = async (url, { signal }) => {
    const { plan, visitor, findings } = this.context;
    plan.onProgress?.({ step: 'sitemaps', done: this.count++, total: this.expected });
    const { disguise } = plan;
    let visit = await visitor.visit(url, { ...REQUEST, userAgent: disguise?.userAgent });
    if (disguise && visit.response?.status !== 200 && !(visit.error instanceof Declined)) {
      const theirs = visit.error?.message ?? `answered ${visit.response?.status}`;
      visit.response?.discard();
      visit = await visitor.visit(url, REQUEST);
      if (visit.response?.status === 200) {
        const detail = `for ${disguise.agent} it ${theirs}; for robotskit it answered 200`;
        const agents = [disguise.agent];
        findings.add({ id: 'response-varies', severity: 'error', agents, url, detail });
      }
    }
    if (visit.error) throw visit.error;
    signal.addEventListener('abort', visit.response.discard);
    return visit.response;
  };

  private noteSitemap({ url, format, entries }: SitemapInfo): void {
    if (format === 'index') this.expected += entries;
    if (entries === 0 && !this.summaries.get(url)?.problem) {
      const found = { url, detail: 'lists nothing.' };
      this.context.findings.add({
        id: 'sitemap-problem',
        severity: 'warning',
        agents: [],
        ...found,
      });
    }
    this.summarize(url, { urls: format === 'index' ? 0 : entries });
  }

  private noteProblem({ code, sitemap = '', status = 0, message, cause }: SitemapError): void {
    const { findings } = this.context;
    const problem = message.replace(`${sitemap} `, '');
    if (sitemap === this.guess && (code === 'html' || status === 404 || status === 410)) {
      this.count--;
      findings.add({
        id: 'no-sitemap',
        severity: 'info',
        agents: [],
        url: sitemap,
        detail: problem,
      });
      return;
    }
    this.summarize(sitemap, { problem: this.summaries.get(sitemap)?.problem ?? problem });
    if (cause instanceof Declined) {
      noteDeclined(this.context, 'Sitemaps that were not fetched', cause);
      return;
    }
    if (LEAVES_URLS_UNREAD.has(code) || isRetryableStatus(status) || isLockedOut(status))
      findings.failed(message);
    const isMinor = sitemap === this.guess || code === 'bad-entry' || code === 'loop';
    const severity = isMinor ? 'warning' : 'error';
    findings.add({ id: 'sitemap-problem', severity, agents: [], url: sitemap, detail: problem });
  }

  private summarize(url: string, facts: Partial<SitemapSummary>): void {
    const known = this.summaries.get(url);
    if (!known && this.summaries.size >= MAX_SUMMARIES) return;
    this.summaries.set(url, { url, urls: 0, ...known, ...facts });
  }

  private noteGaps(): void {
    const { context } = this;
    for (const { reason, urls } of this.unjudged.values()) {
      noteDeclined(context, counted(urls, 'sitemap URL'), reason);
    }
    for (const [{ live }, urls] of this.closed) {
      const what = `Whether ${counted(urls, 'sitemap URL')} may hide a noindex`;
      noteDeclined(context, what, context.visitor.blockedReason(live));
    }
  }
}

/** `/cart` does so in `/cartridges` and `/cart-covers`, but not in `/cart/1` or `/cart.php`. */
function endsMidName({ pattern }: RuleLine, path: string): boolean {
  if (!path.startsWith(pattern) || pattern.includes('?')) return false;
  return /^[a-z\d][a-z_-]$/i.test(path.slice(pattern.length - 1, pattern.length + 1));
}
