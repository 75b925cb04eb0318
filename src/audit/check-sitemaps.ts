import { HttpError } from '../client/http/http.ts';
import { type GetSitemap, walkLiveSitemaps } from '../client/sitemaps.ts';
import { isLockedOut, isRetryableStatus } from '../common/http-status.ts';
import type { Severity } from '../lint/rule.ts';
import type { RuleLine } from '../match/policy.ts';
import { originOf, UrlError } from '../match/url.ts';
import type { SitemapError } from '../urls/sitemap/error.ts';
import type { SitemapInfo } from '../urls/sitemap/walk.ts';
import type { AuditContext } from './context.ts';
import type { SiteRules } from './judge.ts';
import { type DeclineReason, detail, gap } from './messages.ts';
import type { SitemapSummary } from './report.ts';
import { closedBy, Declined } from './requests.ts';
import { Sample } from './sample.ts';
import { folderOf, Sections } from './sections.ts';

const MAX_SUMMARIES = 1000;
const DEFAULT_TIMEOUT = 120_000;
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
  private readonly context: AuditContext;
  private expected = 0;
  /** The usual address, when it is tried for want of any other. */
  private guess: string | undefined;
  /** How many URLs could not be judged, and how many robotskit may not sample, by the reason. */
  private readonly unjudged = new Map<string, { reason: DeclineReason; urls: number }>();
  private readonly closed = new Map<SiteRules, number>();

  constructor(context: AuditContext) {
    this.context = context;
    this.sections = new Sections(context.plan.agents);
    this.sample = new Sample(context.plan.pages);
  }

  async run(): Promise<void> {
    const { plan, judge, main, findings } = this.context;
    const named = [plan.sitemaps, judge.audited.robots.sitemaps, main.file.robots.sitemaps];
    let urls = named.find((list) => list?.length);
    if (!urls) {
      this.guess = `${plan.origin}/sitemap.xml`;
      urls = [this.guess];
    }
    this.expected = urls.length;
    const walk = walkLiveSitemaps(this.get, urls, {
      signal: plan.signal,
      timeout: plan.timeout ?? DEFAULT_TIMEOUT,
      onProblem: (problem) => this.noteProblem(problem),
      onSitemap: (sitemap) => this.noteSitemap(sitemap),
    });
    try {
      let rules: SiteRules | Declined | undefined;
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
            this.addProblem(sitemap, error.message);
          }
        }
        await findings.flush();
      }
    } finally {
      this.noteGaps();
    }
  }

  private check(url: string, rules: SiteRules | Declined): void {
    const { plan, judge, findings } = this.context;
    if (rules instanceof Declined) {
      const urls = (this.unjudged.get(rules.message)?.urls ?? 0) + 1;
      this.unjudged.set(rules.message, { reason: rules.reason, urls });
      return;
    }
    const rows = rules.rowsFor(url);
    const { origin } = rules.live;
    const section = rules.isMain ? folderOf(url) : origin;
    const blocks = judge.blocksIn(rules, rows);
    judge.noteUse(url, rules, rows);
    this.sections.add(section, rows);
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
    if (rules.mayFetch(url)) this.sample.offer(url, stratum);
    else this.closed.set(rules, (this.closed.get(rules) ?? 0) + 1);
  }

  /** With `fetchAs`, robotskit asks under its own name only if that crawler gets no sitemap. */
  private readonly get: GetSitemap = async (url, limits) => {
    const { plan, requests, findings } = this.context;
    plan.onProgress?.({ step: 'sitemaps', done: this.count++, total: this.expected });
    if (!plan.fetchAs) return requests.get(url, limits);
    const { agent, userAgent } = plan.fetchAs;
    let theirs: string;
    try {
      const response = await requests.get(url, { ...limits, userAgent });
      if (response.status === 200) return response;
      response.discard();
      theirs = detail('answered', response);
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      theirs = error.message;
    }
    const response = await requests.get(url, limits);
    if (response.status === 200) {
      const words = detail('answers-vary', { agent, theirs, ours: detail('answered', response) });
      findings.add({
        id: 'response-varies',
        severity: 'error',
        agents: [agent],
        url,
        detail: words,
      });
    }
    return response;
  };

  private addProblem(url: string, words: string, severity: Severity = 'warning'): void {
    this.context.findings.add({ id: 'sitemap-problem', severity, agents: [], url, detail: words });
  }

  private noteSitemap({ url, format, entries }: SitemapInfo): void {
    if (format === 'index') this.expected += entries;
    if (entries === 0 && !this.summaries.get(url)?.problem) {
      this.addProblem(url, detail('empty-sitemap'));
    }
    this.summarize(url, { urls: format === 'index' ? 0 : entries });
  }

  private noteProblem(error: SitemapError): void {
    const { code, sitemap = '', status = 0, message, cause } = error;
    const { findings } = this.context;
    const problem = error.finding.message;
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
      findings.declined(gap('sitemaps'), cause.reason);
      return;
    }
    if (LEAVES_URLS_UNREAD.has(code) || isRetryableStatus(status) || isLockedOut(status)) {
      findings.failed(gap('sitemap-unread', { cause: message }));
    }
    const isMinor = sitemap === this.guess || code === 'bad-entry' || code === 'loop';
    this.addProblem(sitemap, problem, isMinor ? 'warning' : 'error');
  }

  private summarize(url: string, facts: Partial<SitemapSummary>): void {
    const known = this.summaries.get(url);
    if (!known && this.summaries.size >= MAX_SUMMARIES) return;
    this.summaries.set(url, { url, urls: 0, ...known, ...facts });
  }

  private noteGaps(): void {
    const { findings } = this.context;
    for (const { reason, urls } of this.unjudged.values()) {
      findings.declined(gap('sitemap-urls', { count: urls }), reason);
    }
    for (const [{ live }, count] of this.closed) {
      findings.declined(gap('hidden-noindex', { count }), closedBy(live.origin, live.outcome));
    }
  }
}

/** `/cart` does so in `/cartridges` and `/cart-covers`, but not in `/cart/1` or `/cart.php`. */
function endsMidName({ pattern }: RuleLine, path: string): boolean {
  if (!path.startsWith(pattern) || pattern.includes('?')) return false;
  return /^[a-z\d][a-z_-]$/i.test(path.slice(pattern.length - 1, pattern.length + 1));
}
