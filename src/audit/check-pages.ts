import { parseTarget } from '../client/http/urls.ts';
import { CHALLENGE_STATUS, isLockedOut, isOverloaded } from '../common/http-status.ts';
import { shortened } from '../common/words.ts';
import type { Severity } from '../lint/rule.ts';
import { MAX_PATH_BYTES } from '../match/url.ts';
import { completeUrl } from '../urls/complete-url.ts';
import { withoutLogin } from '../urls/login.ts';
import { LinkCheck } from './check-links.ts';
import type { AuditContext } from './context.ts';
import type { CrawlSummary } from './crawl/summary.ts';
import {
  describeAnswer,
  type FetchedPage,
  fetchPage,
  MAX_PAGE_MEGABYTES,
  noindexOf,
} from './fetch-page.ts';
import { inOrder } from './in-order.ts';
import { type AgentFilter, type SiteRules, softened } from './judge.ts';
import { detail, gap } from './messages.ts';
import { heededNoindexOf, unknownVerdict, verdictOn } from './page-verdict.ts';
import type { AuditedPage } from './report.ts';
import { Declined, REQUESTS_AT_ONCE } from './requests.ts';
import type { Sample } from './sample.ts';

type Source = AuditedPage['source'];

/** A page with all that had to be fetched to judge it. */
interface PageAnswers {
  readonly url: string;
  readonly source: Source;
  readonly rules: SiteRules | Declined;
  readonly page: FetchedPage;
  /** What the crawler of `fetchAs` got. */
  readonly crawlersPage?: FetchedPage;
}

const NOINDEX_SEVERITY: Record<Source, Severity> = {
  home: 'error',
  sitemap: 'warning',
  list: 'info',
  crawl: 'info',
};

/** A password, a firewall or a rate limit says nothing of the page that real crawlers get. */
const withholdsPage = (status = 0) =>
  isLockedOut(status) || status === CHALLENGE_STATUS || isOverloaded(status);

/** Fetches pages, and judges them with all that they lead to. */
export class PageCheck {
  readonly pages: AuditedPage[] = [];
  /** How many pages were requested. The report lists only some of a crawl's. */
  fetched = 0;
  /** How many of them loaded. */
  loaded = 0;
  crawl: CrawlSummary | undefined;
  private readonly context: AuditContext;
  private readonly links: LinkCheck;

  constructor(context: AuditContext) {
    this.context = context;
    this.links = new LinkCheck(context);
  }

  async run(sample: Sample): Promise<void> {
    const { plan, findings } = this.context;
    const targets = this.targetsOf(sample);
    const showProgress = () =>
      plan.onProgress?.({ step: 'pages', done: this.pages.length, total: targets.size });
    if (targets.size > 0) showProgress();
    // Pages are fetched side by side but judged in order, so the report does not depend on timing.
    for await (const answers of inOrder(targets, REQUESTS_AT_ONCE, (it) => this.fetch(...it))) {
      this.pages.push(await this.check(answers));
      if (this.pages.length < targets.size) showProgress();
      await findings.flush();
    }
    const landing = commonLandingOf(this.pages);
    if (landing) findings.failed(gap('pages-diverted', { url: landing }));
    const withheld = this.pages.filter(({ status }) => withholdsPage(status));
    const [first] = withheld;
    if (!first) return;
    const { url, status } = first;
    findings.failed(gap('pages-withheld', { count: withheld.length, url, status }));
  }

  private targetsOf(sample: Sample): Map<string, Source> {
    const { plan, findings } = this.context;
    const targets = new Map<string, Source>(plan.pages > 0 ? [[`${plan.origin}/`, 'home']] : []);
    const add = (text: string, source: Source) => {
      const whole = text.startsWith('/')
        ? plan.origin + text
        : completeUrl(text, plan.origin.split(':')[0]);
      const url = parseTarget(whole)?.href;
      if (!url || url.length > MAX_PATH_BYTES) {
        findings.failed(gap('not-a-url', { url: shortened(withoutLogin(text), 200) }));
      } else if (!targets.has(url)) targets.set(url, source);
    };
    for (const url of sample.draw()) if (targets.size < plan.pages) add(url, 'sitemap');
    for (const url of plan.urls) add(url.trim(), 'list');
    return targets;
  }

  /** It adds no findings, since several run at once. */
  private async fetch(url: string, source: Source): Promise<PageAnswers> {
    const { plan, judge } = this.context;
    const rules = await judge.rulesOf(new URL(url).origin);
    if (rules instanceof Declined) return { url, source, rules, page: { redirects: [] } };
    const answers = { url, source, rules, page: await fetchPage(this.context, url) };
    if (!plan.fetchAs || wasNotRequested(answers.page)) return answers;
    return { ...answers, crawlersPage: await fetchPage(this.context, url, plan.fetchAs.userAgent) };
  }

  private async check(answers: PageAnswers): Promise<AuditedPage> {
    const { plan, judge, findings } = this.context;
    const { url, source, rules, page } = answers;
    if (rules instanceof Declined) {
      findings.declined(gap('pages'), rules.reason);
      const verdicts = plan.agents.map((agent) => unknownVerdict(agent, rules));
      return { url, source, problem: rules.message, redirects: [], verdicts };
    }
    const theirs = this.compareAnswers(answers);
    const pageFor = (agent: string) => (agent === plan.fetchAs?.agent ? theirs : page);
    const rows = rules.rowsFor(url);
    const isOpen: AgentFilter = (agent) => rows.some((row) => row.agent === agent && row.allowed);

    if (source !== 'sitemap') {
      judge.noteUse(url, rules, rows);
      for (const block of judge.blocksIn(rules, rows)) {
        // A listed page may well be meant to be blocked.
        findings.add({ id: 'page-blocked', url, ...(source === 'list' ? softened(block) : block) });
      }
    }
    const noindexFor = (agent = '') => heededNoindexOf(pageFor(agent), agent);
    for (const block of judge.blocksIn(rules, rows, (agent) => !!noindexFor(agent))) {
      findings.add({ id: 'noindex-blocked', url, ...block, detail: noindexFor(block.agents[0]) });
    }
    const agents = plan.agents.filter((agent) => isOpen(agent) && noindexFor(agent));
    if (agents.length > 0) {
      const severity = plan.lint?.expectClosed ? 'info' : NOINDEX_SEVERITY[source];
      findings.add({ id: 'page-noindex', severity, agents, url, detail: noindexFor(agents[0]) });
    }
    this.noteFailure(url, page);
    for (const view of new Set([page, theirs])) {
      if (view.refusal) findings.failed(gap('page-unreadable', { url, cause: view.refusal }));
      if (view.isCut)
        findings.failed(gap('page-too-large', { url, megabytes: MAX_PAGE_MEGABYTES }));
      await this.links.check(url, view, (agent) => isOpen(agent) && pageFor(agent) === view);
    }

    const { status, error, redirects, content } = page;
    return {
      url,
      source,
      ...(status !== undefined && { status }),
      ...(error && { problem: error.message }),
      redirects,
      ...(content?.canonical && { canonical: content.canonical }),
      verdicts: rows.map((row) => verdictOn(row, pageFor(row.agent))),
    };
  }

  /** Gives the page as the crawler of `fetchAs` gets it; `page` itself if that is no different. */
  private compareAnswers({ url, page, crawlersPage }: PageAnswers): FetchedPage {
    const { plan, findings } = this.context;
    if (!plan.fetchAs || !crawlersPage) return page;
    const { agent } = plan.fetchAs;
    if (crawlersPage.error instanceof Declined) {
      findings.declined(gap('pages-as-crawler', { agent }), crawlersPage.error.reason);
    }
    const describe = (each: FetchedPage) => {
      const answer = describeAnswer(each);
      return noindexOf(each, agent) ? detail('with-noindex', { answer }) : answer;
    };
    const [ours, theirs] = [describe(page), describe(crawlersPage)];
    if (wasNotRequested(crawlersPage) || ours === theirs) return page;
    const isLost = page.content && (!crawlersPage.content || noindexOf(crawlersPage, agent));
    const found = { url, agents: [agent], detail: detail('answers-vary', { agent, theirs, ours }) };
    findings.add({ id: 'response-varies', severity: isLost ? 'error' : 'warning', ...found });
    return crawlersPage;
  }

  private noteFailure(url: string, page: FetchedPage): void {
    const { findings } = this.context;
    const { error, content, refusal } = page;
    if (error instanceof Declined) findings.declined(gap('pages'), error.reason);
    if (error instanceof Declined || content || refusal) return;
    const answer = describeAnswer(page);
    findings.add({ id: 'page-error', severity: 'warning', agents: [], url, detail: answer });
    if (error?.code === 'network' || error?.code === 'timeout') {
      findings.failed(gap('page-unanswered', { url, answer }));
    }
  }
}

/** The one address, such as a login page, to which every page that answered redirects. */
function commonLandingOf(pages: readonly AuditedPage[]): string | undefined {
  const answered = pages.filter(({ status }) => status !== undefined);
  const paths = new Set(answered.map(({ url }) => new URL(url).pathname));
  // A login's query often says where to return to.
  const [landing, ...others] = new Set(
    answered.map(({ redirects }) => redirects.at(-1)?.split('?')[0]),
  );
  return paths.size > 1 && others.length === 0 ? landing : undefined;
}

const wasNotRequested = ({ error, redirects }: FetchedPage) =>
  error instanceof Declined && redirects.length === 0;
