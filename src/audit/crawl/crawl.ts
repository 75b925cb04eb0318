import type { AuditContext } from '../context.ts';
import type { FetchedPage } from '../fetch-page.ts';
import { Declined } from '../requests.ts';
import { Frontier } from './frontier.ts';
import { crawlFinding } from './messages.ts';
import type { SiteScope } from './site-scope.ts';
import type { CrawlSummary } from './summary.ts';

const MAX_TRAPS = 20;
const MAX_LEFT_EXAMPLES = 5;

/** Chooses the pages to fetch by following links, and keeps count. It fetches nothing itself. */
export class Crawl {
  private readonly context: AuditContext;
  private readonly scope: SiteScope;
  private readonly frontier: Frontier;
  /** Given out, and not yet answered. */
  private readonly underWay = new Set<string>();
  private pages = 0;
  private isDeclined = false;

  constructor(context: AuditContext, scope: SiteScope) {
    this.context = context;
    this.scope = scope;
    this.frontier = new Frontier((url) => scope.mayFetch(url));
    const home = `${context.plan.origin}/`;
    this.frontier.markFetched(home);
    this.frontier.giveBack(home);
  }

  /** The next URLs. Pass each one's answer to `record`, and call this again until it gives none. */
  *round(): Generator<string> {
    const urls = this.frontier.round();
    while (!this.isDeclined && this.pages + this.underWay.size < this.context.plan.crawl) {
      const { value: url, done } = urls.next();
      if (done) return;
      this.underWay.add(url);
      yield url;
    }
  }

  /** Takes any page that the audit asked for. Those that the crawl did not choose are free. */
  record(url: string, { error, redirects, content }: FetchedPage): void {
    const { plan } = this.context;
    const isOwn = this.underWay.delete(url);
    if (error instanceof Declined && redirects.length === 0) {
      if (!isOwn) return;
      const { code } = error.reason;
      if (code === 'closed-by-rule' || code === 'closed-by-outage') this.frontier.closed++;
      else {
        this.isDeclined = true;
        this.frontier.giveBack(url);
      }
      return;
    }
    for (const hop of [url, ...redirects]) this.frontier.markFetched(hop);
    const finalUrl = redirects.at(-1) ?? url;
    const { links = [], alternates = [], canonical } = (this.scope.has(finalUrl) && content) || {};
    const found = [...links, ...alternates, ...(canonical ? [canonical] : [])];
    const toFollow = found.map((link) => this.scope.addressToFetch(link));
    this.frontier.addLinks(
      url,
      finalUrl,
      toFollow.filter((link) => link !== undefined),
    );
    if (!isOwn) return;
    this.pages++;
    plan.onProgress?.({ step: 'crawl', done: this.pages, total: plan.crawl });
  }

  /** Ends the crawl, and notes what it left unchecked. */
  finish(): CrawlSummary {
    const { plan, findings } = this.context;
    const { closed, isPartial, hasLostPages, cutShort } = this.frontier;
    const leftUrls = [...this.underWay, ...this.frontier.left];
    const [pages, limit, left] = [this.pages, plan.crawl, leftUrls.length];
    const stopped = this.reasonToStop(left);
    if (stopped === 'limit')
      findings.skipped(crawlFinding('crawl-limit', { left, limit, isPartial }));
    const traps = cutShort
      .slice(0, MAX_TRAPS)
      .map((trap) => ({ ...trap, message: crawlFinding('trap', { ...trap, isPartial }).message }));
    if (traps.length > 0) {
      const inTraps = cutShort.reduce((sum, trap) => sum + trap.skipped, 0);
      const patterns = traps.map(({ pattern }) => pattern);
      findings.skipped(crawlFinding('crawl-traps', { left: inTraps, patterns, isPartial }));
    }
    if (hasLostPages && stopped === 'done') findings.failed(crawlFinding('crawl-full'));
    const { message } = crawlFinding('summary', { pages, stopped, left, closed, isPartial });
    const leftExamples = leftUrls.slice(0, MAX_LEFT_EXAMPLES);
    return { pages, limit, stopped, left, leftExamples, closed, traps, message };
  }

  private reasonToStop(left: number): CrawlSummary['stopped'] {
    if (left === 0) return 'done';
    if (this.isDeclined) return 'declined';
    return this.pages < this.context.plan.crawl ? 'interrupted' : 'limit';
  }
}
