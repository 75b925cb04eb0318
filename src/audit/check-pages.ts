import { parseTarget } from '../client/http/urls.ts';
import { CHALLENGE_STATUS, isLockedOut } from '../common/http-status.ts';
import { counted, shortened } from '../common/words.ts';
import type { Severity } from '../lint/rule.ts';
import { MAX_PATH_BYTES } from '../match/url.ts';
import { completeUrl } from '../urls/complete-url.ts';
import { withoutLogin } from '../urls/login.ts';
import { LinkCheck } from './check-links.ts';
import { type Context, noteDeclined } from './context.ts';
import {
  describeAnswer,
  type FetchedPage,
  fetchPage,
  MAX_PAGE_MEGABYTES,
  noindexOf,
} from './fetch-page.ts';
import { type Concern, softened } from './judge.ts';
import { heededNoindexOf, keepsIndex, verdictOn } from './page-verdict.ts';
import type { AuditedPage } from './report.ts';
import type { Sample } from './sample.ts';
import { Declined } from './visitor.ts';

type Source = AuditedPage['source'];

const NOINDEX_SEVERITY: Record<Source, Severity> = {
  home: 'error',
  sitemap: 'warning',
  list: 'info',
};

/** A password, a firewall or a rate limit says nothing of the page that real crawlers get. */
const withholdsPage = (status: number | undefined) =>
  isLockedOut(status) || status === CHALLENGE_STATUS || status === 429 || status === 503;

/** Fetches pages, and judges them with all that they lead to. */
export class PageCheck {
  readonly pages: AuditedPage[] = [];
  private readonly context: Context;
  private readonly links: LinkCheck;

  constructor(context: Context) {
    this.context = context;
    this.links = new LinkCheck(context);
  }

  async run(sample: Sample): Promise<void> {
    const { plan, findings } = this.context;
    const targets = this.targetsOf(sample);
    for (const [url, source] of targets) {
      plan.onProgress?.({ step: 'pages', done: this.pages.length, total: targets.size });
      this.pages.push(await this.check(url, source));
      await findings.flush();
    }
    const withheld = this.pages.filter(({ status }) => withholdsPage(status));
    const [first] = withheld;
    if (first) {
      findings.failed(
        `The content of ${counted(withheld.length, 'page')}, which the site held back: ${first.url} answered ${first.status}.`,
      );
    }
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
        findings.failed(
          `${shortened(withoutLogin(text), 200)}: it is not a URL that can be fetched.`,
        );
      } else if (!targets.has(url)) targets.set(url, source);
    };
    for (const url of sample.draw()) if (targets.size < plan.pages) add(url, 'sitemap');
    for (const url of plan.urls) add(url.trim(), 'list');
    return targets;
  }

  private async check(url: string, source: Source): Promise<AuditedPage> {
    const { plan, judge, findings } = this.context;
    const rules = await judge.rulesOf(new URL(url).origin);
    if (rules instanceof Declined) {
      noteDeclined(this.context, 'Pages that were not fetched', rules);
      const why = `Not checked: ${rules.message}.`;
      const verdicts = plan.agents.map((agent) => ({
        agent,
        canFetch: null,
        canIndex: keepsIndex(agent) ? ('unknown' as const) : ('not-applicable' as const),
        why,
      }));
      return { url, source, problem: rules.message, redirects: [], verdicts };
    }
    const page = await fetchPage(this.context, url);
    const theirs = await this.fetchInDisguise(url, page);
    const pageFor = (agent: string) => (agent === plan.disguise?.agent ? theirs : page);
    const decisions = rules.decide(url);
    const isOpen: Concern = (index) => !!decisions[index]?.allowed;

    if (source !== 'sitemap') {
      judge.noteUse(url, rules, decisions);
      for (const block of judge.blocksIn(rules, decisions)) {
        // A listed page may well be meant to be blocked.
        findings.add({ id: 'page-blocked', url, ...(source === 'list' ? softened(block) : block) });
      }
    }
    const noindexes = plan.agents.map((agent) => heededNoindexOf(pageFor(agent), agent));
    for (const block of judge.blocksIn(rules, decisions, (index) => !!noindexes[index])) {
      const detail = noindexes[plan.agents.indexOf(block.agents[0] ?? '')];
      findings.add({ id: 'noindex-blocked', url, ...block, detail });
    }
    const agents = plan.agents.filter((_, index) => isOpen(index) && noindexes[index]);
    if (agents.length > 0) {
      const severity = plan.lint?.expectClosed ? 'info' : NOINDEX_SEVERITY[source];
      const detail = noindexes.find((noindex, index) => noindex && isOpen(index));
      findings.add({ id: 'page-noindex', severity, agents, url, detail });
    }
    this.noteFailure(url, page);
    for (const view of new Set([page, theirs])) {
      if (view.refusal) findings.failed(`${url}: ${view.refusal}`);
      if (view.isCut) {
        findings.failed(`The rest of ${url}: an audit reads ${MAX_PAGE_MEGABYTES} MB of a page.`);
      }
      await this.links.check(
        url,
        view,
        (index) => isOpen(index) && pageFor(plan.agents[index] ?? '') === view,
      );
    }

    const { status, error, redirects, content } = page;
    return {
      url,
      source,
      ...(status !== undefined && { status }),
      ...(error && { problem: error.message }),
      redirects,
      ...(content?.canonical && { canonical: content.canonical }),
      verdicts: plan.agents.flatMap((agent, index) => {
        const decision = decisions[index];
        return decision ? verdictOn(url, pageFor(agent), agent, decision) : [];
      }),
    };
  }

  /** The page as the crawler of `fetchAs` gets it; `page` itself if that is no different. */
  private async fetchInDisguise(url: string, page: FetchedPage): Promise<FetchedPage> {
    const { plan, findings } = this.context;
    if (!plan.disguise || (page.error instanceof Declined && page.redirects.length === 0))
      return page;
    const { agent, userAgent } = plan.disguise;
    const theirs = await fetchPage(this.context, url, userAgent);
    if (theirs.error instanceof Declined) {
      noteDeclined(this.context, `Pages that were not fetched as ${agent}`, theirs.error);
      if (theirs.redirects.length === 0) return page;
    }
    const [usual, special] = [page, theirs].map((each) => {
      const noindex = noindexOf(each, agent) ? ' with a noindex' : '';
      return describeAnswer(each) + noindex;
    });
    if (usual === special) return page;
    const severity =
      page.content && (!theirs.content || noindexOf(theirs, agent)) ? 'error' : 'warning';
    const detail = `for ${agent} it ${special}; for robotskit it ${usual}`;
    findings.add({ id: 'response-varies', severity, agents: [agent], url, detail });
    return theirs;
  }

  private noteFailure(url: string, page: FetchedPage): void {
    const { findings } = this.context;
    const { error, content, refusal } = page;
    if (error instanceof Declined) noteDeclined(this.context, 'Pages that were not fetched', error);
    if (error instanceof Declined || content || refusal) return;
    const detail = describeAnswer(page);
    findings.add({ id: 'page-error', severity: 'warning', agents: [], url, detail });
    if (error?.code === 'network' || error?.code === 'timeout')
      findings.failed(`${url} ${detail}.`);
  }
}
