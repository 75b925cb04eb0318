import { CHALLENGE_STATUS, isLockedOut, isOverloaded } from '../common/http-status.ts';
import type { Severity } from '../lint/rule.ts';
import type { LinkCheck } from './check-links.ts';
import type { AuditContext } from './context.ts';
import { describeAnswer, type FetchedPage } from './fetch-page.ts';
import { detail, gap } from './messages.ts';
import type { AuditedPage, Case } from './report.ts';
import { Declined } from './requests.ts';

export type Source = AuditedPage['source'];

const NOINDEX_SEVERITY: Record<Source, Severity> = {
  home: 'error',
  sitemap: 'warning',
  list: 'info',
  crawl: 'info',
};

/** Most sites link to a few pages that need a login. More than this suggests a firewall. */
const USUAL_LOGINS = { pages: 3, share: 0.05 };

/** A password, a firewall or a rate limit says nothing of the page that real crawlers get. */
const withholdsPage = (status: number) =>
  isLockedOut(status) || status === CHALLENGE_STATUS || isOverloaded(status);

/** Pages that do not load or have a noindex. How grave one is depends on how many others are so. */
export class PageFaults {
  private readonly context: AuditContext;
  private readonly failures: (Case & { url: string; status: number })[] = [];
  private readonly noindexes: Case[] = [];
  private readonly withheld: { url: string; status: number; source: Source }[] = [];
  private answered = 0;
  /** How many pages the site offers for indexing: its home page, and those in sitemaps. */
  private offered = 0;
  private offeredWithNoindex = 0;
  /** Up to two of the paths that answered, and of the addresses at which they ended. */
  private readonly paths = new Set<string>();
  private readonly landings = new Set<string | undefined>();

  constructor(context: AuditContext) {
    this.context = context;
  }

  noteAnswer(url: string, source: Source, page: FetchedPage): void {
    const { findings } = this.context;
    const { status = 0, error, content, refusal, redirects } = page;
    if (status > 0) {
      this.answered++;
      if (this.paths.size < 2) this.paths.add(new URL(url).pathname);
      // A login's query often says where to return to.
      if (this.landings.size < 2) this.landings.add(redirects.at(-1)?.split('?')[0]);
    }
    if (content && isOffered(source)) this.offered++;
    if (withholdsPage(status)) this.withheld.push({ url, status, source });
    if (error instanceof Declined) findings.declined(gap('pages'), error.reason);
    if (error instanceof Declined || content || refusal) return;
    const answer = describeAnswer(page);
    const severity = source === 'home' && status >= 500 ? 'error' : 'warning';
    this.failures.push({ id: 'page-error', severity, agents: [], url, detail: answer, status });
    if (error?.code === 'network' || error?.code === 'timeout') {
      findings.failed(gap('page-unanswered', { url, answer }));
    }
  }

  addNoindex(url: string, source: Source, agents: string[], words: string | undefined): void {
    const hasVisitors = this.context.plan.list.hasTraffic(url);
    const usual = NOINDEX_SEVERITY[source];
    const severity = usual === 'info' && hasVisitors ? 'warning' : usual;
    if (isOffered(source)) this.offeredWithNoindex++;
    this.noindexes.push({ id: 'page-noindex', severity, agents, url, detail: words });
  }

  /** A fault that most pages have is the whole site's, and so an error. */
  finish(links: LinkCheck): void {
    const { plan, findings } = this.context;
    const isDown = this.failures.filter(({ status }) => status >= 500).length > this.answered / 2;
    for (const { status, ...found } of this.failures) {
      const severity = isDown && status >= 500 ? 'error' : found.severity;
      findings.add({ ...found, severity, ...links.linksTo(found.url) });
    }
    const isHidden = this.offeredWithNoindex > this.offered / 2;
    for (const found of this.noindexes) {
      const severity = isHidden && found.severity === 'warning' ? 'error' : found.severity;
      findings.add({ ...found, severity: plan.lint?.expectClosed ? 'info' : severity });
    }
    const [landing] = this.landings;
    if (this.paths.size > 1 && landing && this.landings.size === 1) {
      findings.failed(gap('pages-diverted', { url: landing }));
    }
    this.reportWithheld();
  }

  private reportWithheld(): void {
    const { withheld, answered, context } = this;
    const [first] = withheld;
    if (!first) return;
    const { url, status } = first;
    const areLogins =
      withheld.every((page) => page.source === 'crawl' && isLockedOut(page.status)) &&
      withheld.length <= Math.max(USUAL_LOGINS.pages, USUAL_LOGINS.share * answered) &&
      withheld.length < answered / 2;
    const unchecked = gap('pages-withheld', { count: withheld.length, url, status });
    if (areLogins) context.findings.skipped(unchecked);
    else context.findings.failed(unchecked);
  }
}

const isOffered = (source: Source) => source === 'home' || source === 'sitemap';

/** The words of a noindex, with the redirect that leads to it. */
export function describeNoindex({ redirects }: FetchedPage, noindex: string | undefined) {
  const url = redirects.at(-1);
  return url ? `${detail('redirects-to', { url })}; ${noindex}` : noindex;
}
