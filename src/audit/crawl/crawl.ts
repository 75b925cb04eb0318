import type { AuditContext } from '../context.ts';
import type { FetchedPage } from '../fetch-page.ts';
import { Declined } from '../requests.ts';
import { Frontier } from './frontier.ts';
import { crawlGap, crawlSentence } from './messages.ts';
import type { SiteScope } from './site-scope.ts';
import type { CrawlSummary } from './summary.ts';
import { isActionUrl } from './url-purpose.ts';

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
  /** The first link that was not followed because it acts. */
  private action: string | undefined;

  constructor(context: AuditContext, scope: SiteScope) {
    this.context = context;
    this.scope = scope;
    this.frontier = new Frontier((url) => scope.mayFetch(url));
    this.frontier.start(`${context.plan.origin}/`);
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
    const {
      links = [],
      alternates = [],
      actions = [],
      canonical,
    } = (this.scope.has(finalUrl) && content) || {};
    this.action ??= actions.find((link) => this.scope.has(link));
    const found = this.toFollow([...links, ...alternates, ...(canonical ? [canonical] : [])]);
    this.frontier.addLinks(url, finalUrl, found, this.toFollow(alternates));
    if (!isOwn) return;
    this.pages++;
    plan.onProgress?.({ step: 'crawl', done: this.pages, total: plan.crawl });
  }

  private toFollow(links: readonly string[]): string[] {
    const urls: string[] = [];
    for (const link of links) {
      const url = this.scope.addressToFetch(link);
      if (url && isActionUrl(url)) this.action ??= url;
      else if (url) urls.push(url);
    }
    return urls;
  }

  /** Ends the crawl, and notes what it left unchecked. */
  finish(): CrawlSummary {
    const { plan, findings } = this.context;
    const { closed, isPartial, hasLostPages, cutShort } = this.frontier;
    const leftUrls = [...this.underWay, ...this.frontier.left];
    const [pages, limit, left] = [this.pages, plan.crawl, leftUrls.length];
    const stopped = this.reasonToStop(left);
    if (stopped === 'limit') findings.skipped(crawlGap('crawl-limit', { left, limit, isPartial }));
    const traps = cutShort
      .slice(0, MAX_TRAPS)
      .map((trap) => ({ ...trap, message: crawlSentence('trap', { ...trap, isPartial }).message }));
    const inTraps = cutShort.reduce((sum, trap) => sum + trap.skipped, 0);
    if (traps.length > 0) {
      const patterns = traps.map(({ pattern }) => pattern);
      findings.skipped(crawlGap('crawl-traps', { left: inTraps, patterns, isPartial }));
    }
    if (hasLostPages && stopped === 'done') findings.failed(crawlGap('crawl-full'));
    const { action } = this;
    const counts = { pages, stopped, left, closed };
    const { message } = crawlSentence('summary', { ...counts, inTraps, action, isPartial });
    const leftExamples = leftUrls.slice(0, MAX_LEFT_EXAMPLES);
    return { ...counts, limit, leftExamples, ...(action && { action }), traps, message };
  }

  private reasonToStop(left: number): CrawlSummary['stopped'] {
    if (left === 0) return 'done';
    if (this.isDeclined) return 'declined';
    return this.pages < this.context.plan.crawl ? 'interrupted' : 'limit';
  }
}
