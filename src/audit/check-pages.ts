import { parseTarget } from '../client/http/urls.ts';
import { shortened } from '../common/words.ts';
import { MAX_PATH_BYTES } from '../match/url.ts';
import { withoutLogin } from '../urls/login.ts';
import { isLasting, LinkCheck } from './check-links.ts';
import type { AuditContext } from './context.ts';
import { Crawl } from './crawl/crawl.ts';
import { SiteScope } from './crawl/site-scope.ts';
import type { CrawlSummary } from './crawl/summary.ts';
import {
  describeAnswer,
  type FetchedPage,
  fetchPage,
  MAX_PAGE_MEGABYTES,
  noindexOf,
  originalOf,
} from './fetch-page.ts';
import { inOrder } from './in-order.ts';
import { type SiteRules, softened } from './judge.ts';
import { KnownPages } from './known-pages.ts';
import { detail, gap } from './messages.ts';
import { describeNoindex, PageFaults, type Source } from './page-faults.ts';
import { PageTally } from './page-states.ts';
import { heededNoindexOf, keepsIndex, unknownVerdict, verdictOn } from './page-verdict.ts';
import type { AuditedPage } from './report.ts';
import { Declined, REQUESTS_AT_ONCE } from './requests.ts';
import type { Sample } from './sample.ts';
import { originPartOf } from './url-key.ts';

/** The report lists this many of a crawl's sound pages, and of those that some crawler cannot use. */
const MAX_CRAWLED_LISTED = { sound: 500, faulty: 1000 };

/** A page with all that had to be fetched to judge it. */
interface PageAnswers {
  readonly url: string;
  readonly source: Source;
  readonly rules: SiteRules | Declined;
  readonly page: FetchedPage;
  /** What the crawler of `fetchAs` got. */
  readonly crawlersPage?: FetchedPage;
}

/** Fetches pages, and judges them with all that they lead to. */
export class PageCheck {
  readonly pages: AuditedPage[] = [];
  /** How many pages were requested. The report lists only some of a crawl's. */
  fetched = 0;
  /** How many of them loaded. */
  loaded = 0;
  crawl: CrawlSummary | undefined;
  private readonly context: AuditContext;
  private readonly scope: SiteScope;
  private readonly known: KnownPages;
  private readonly links: LinkCheck;
  private readonly faults: PageFaults;
  private readonly crawler: Crawl | undefined;
  /** The pages of the sample and the list that are still to be fetched. */
  private readonly chosen = new Map<string, Source>();
  private readonly unlisted = new PageTally();
  private readonly crawledListed = { sound: 0, faulty: 0 };

  constructor(context: AuditContext) {
    this.context = context;
    this.scope = new SiteScope(context);
    this.known = new KnownPages(context);
    this.links = new LinkCheck(context, this.scope, this.known);
    this.faults = new PageFaults(context, this.scope, this.known);
    this.crawler = context.plan.crawl > 0 ? new Crawl(context, this.scope) : undefined;
  }

  async run(sample: Sample): Promise<void> {
    const { plan } = this.context;
    this.choose(sample);
    try {
      await this.scope.addHome(plan.origin);
      await this.followLinks();
      const total = this.chosen.size;
      const showProgress = () => {
        const done = total - this.chosen.size;
        if (done < total) plan.onProgress?.({ step: 'pages', done, total });
      };
      showProgress();
      await this.checkAll([...this.chosen.keys()], showProgress);
      // A sitemap may list pages that no link from the home page leads to.
      await this.followLinks();
    } finally {
      this.faults.finish(this.links.targets);
      this.links.targets.finish();
      this.crawl = this.crawler && { ...this.crawler.finish(), unlisted: this.unlisted.counts };
    }
  }

  private choose(sample: Sample): void {
    const { chosen, context, scope } = this;
    const { plan, findings } = context;
    if (plan.pages > 0 || plan.crawl > 0) chosen.set(`${plan.origin}/`, 'home');
    const add = (text: string, source: Source) => {
      const url = parseTarget(text)?.href;
      if (!url || url.length > MAX_PATH_BYTES) {
        findings.failed(gap('not-a-url', { url: shortened(withoutLogin(text), 200) }));
      } else if (!chosen.has(scope.staged(url))) chosen.set(scope.staged(url), source);
    };
    for (const url of sample.draw()) if (chosen.size < plan.pages) add(url, 'sitemap');
    for (const url of plan.list.toFetch()) add(url, 'list');
  }

  private async followLinks(): Promise<void> {
    while (this.crawler && (await this.checkAll(this.crawler.round())) > 0);
  }

  /** Gives how many pages there were. */
  private async checkAll(urls: Iterable<string>, afterEach?: () => void): Promise<number> {
    const { judge, findings } = this.context;
    const start = (url: string) => {
      const chosen = this.chosen.get(url);
      const isInSitemap = chosen !== 'home' && judge.seen.has('sitemap', url);
      return this.fetch(url, isInSitemap ? 'sitemap' : (chosen ?? 'crawl'));
    };
    let count = 0;
    // Pages are fetched side by side but judged in order, so the report does not depend on timing.
    for await (const answers of inOrder(urls, REQUESTS_AT_ONCE, start)) {
      const { url, source, rules, page } = answers;
      const landing = page.redirects.at(-1);
      if (source === 'home' && landing) await this.scope.addHome(originPartOf(landing));
      if (!(rules instanceof Declined || wasNotRequested(page))) this.fetched++;
      if (page.status !== undefined) this.context.plan.list.noteRequest(url);
      if (page.content) this.loaded++;
      this.list(await this.check(answers), this.chosen.delete(url));
      this.crawler?.record(url, page);
      count++;
      afterEach?.();
      await findings.flush();
    }
    return count;
  }

  private list(page: AuditedPage, wasChosen: boolean): void {
    if (!wasChosen) {
      const isSound = page.verdicts.every(
        ({ canIndex }) => canIndex === 'yes' || canIndex === 'not-applicable',
      );
      const state = isSound ? 'sound' : 'faulty';
      if (this.crawledListed[state]++ >= MAX_CRAWLED_LISTED[state]) {
        this.unlisted.add(page);
        return;
      }
    }
    this.pages.push(page);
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
    const blocks = judge.blocksIn(rules, rows);
    judge.noteUse(url, rules, rows);
    if (source === 'home')
      for (const block of blocks) findings.add({ id: 'page-blocked', url, ...block });
    this.known.add(url, page);
    this.faults.noteAnswer(url, source, page);

    const stopped = blocks.filter(isLasting).flatMap(({ agents }) => agents);
    const arriving: string[] = [];
    for (const view of new Set([page, theirs])) {
      if (view.refusal) findings.failed(gap('page-unreadable', { url, cause: view.refusal }));
      if (view.isCut)
        findings.failed(gap('page-too-large', { url, megabytes: MAX_PAGE_MEGABYTES }));
      const starting = plan.agents.filter(
        (agent) => !stopped.includes(agent) && pageFor(agent) === view,
      );
      const agents = await this.links.checkRedirects(url, view, starting);
      await this.links.checkContent(url, view, agents);
      if (plan.draft) await this.checkLossOfIndexing(url, view, agents);
      arriving.push(...agents);
    }

    const noindexFor = (agent = '') => heededNoindexOf(pageFor(agent), agent);
    const hidesNoindex = (agent: string) =>
      !!noindexFor(agent) && pageFor(agent).redirects.length === 0;
    for (const block of blocks.length > 0 ? judge.blocksIn(rules, rows, hidesNoindex) : []) {
      // A page with a noindex is not in the index today, so a draft that blocks it loses nothing.
      const graded = block.change === 'new' && !this.known.isWanted(url) ? softened(block) : block;
      findings.add({ id: 'noindex-blocked', url, ...graded, detail: noindexFor(block.agents[0]) });
    }
    const agents = rows
      .filter(({ agent, allowed }) => allowed && arriving.includes(agent) && noindexFor(agent))
      .map(({ agent }) => agent);
    const [first] = agents;
    if (first)
      this.faults.addNoindex(
        url,
        source,
        agents,
        describeNoindex(pageFor(first), noindexFor(first)),
      );

    const { error, redirects, content, status = page.redirectStatus } = page;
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

  /** Finds a page with content that is indexable today, and that the draft blocks. */
  private async checkLossOfIndexing(asked: string, page: FetchedPage, agents: readonly string[]) {
    if (!page.content || originalOf(asked, page)) return;
    const url = page.redirects.at(-1) ?? asked;
    const indexers = agents.filter((agent) => keepsIndex(agent) && !noindexOf(page, agent));
    for (const block of await this.links.blocksAt(url, indexers)) {
      if (block.change === 'new' && !this.known.isDispensable(url))
        this.context.findings.add({ id: 'page-newly-blocked', url, ...block });
    }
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
}

const wasNotRequested = ({ error, redirects }: FetchedPage) =>
  error instanceof Declined && redirects.length === 0;
