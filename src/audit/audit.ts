import { createHttp, type Http } from '../client/http/http.ts';
import type { ClientOptions } from '../client/options.ts';
import { OWN_USER_AGENT } from '../client/own-agent.ts';
import type { RuleLine } from '../match/policy.ts';
import { checkFile, checkFileAsCrawler } from './check-file.ts';
import { ListCheck } from './check-list.ts';
import { PageCheck } from './check-pages.ts';
import { SitemapCheck } from './check-sitemaps.ts';
import { checkUnstagedPages } from './check-unstaged.ts';
import type { AuditContext } from './context.ts';
import { checkTwins, copyOf } from './copies.ts';
import { Findings } from './findings.ts';
import { AuditJudge } from './judge.ts';
import { gap } from './messages.ts';
import { type AuditOptions, type Plan, planOf } from './options.ts';
import type { AuditReport, Gap } from './report.ts';
import { asDeclined, Requests } from './requests.ts';
import { RuleTally } from './rule-tally.ts';
import { Sections } from './sections.ts';
import { auditVerdictOf } from './verdict.ts';

export interface AuditNetworkOptions extends Pick<ClientOptions, 'proxy' | 'allowPrivateNetwork'> {
  /** Sent to the site's own origin, and to no other. */
  readonly headers?: Record<string, string> | undefined;
}

/**
 * Checks a site's robots.txt against its other addresses, its sitemaps and a sample of its pages.
 *
 * @example (await audit('https://example.com', { agents: ['Googlebot'] })).findings
 */
export async function audit(
  site: string,
  options: AuditOptions & AuditNetworkOptions = {},
): Promise<AuditReport> {
  const plan = planOf(site, options);
  const { proxy, allowPrivateNetwork, headers } = options;
  const credentials = headers && { origin: plan.origin, headers };
  const http = createHttp({ userAgent: OWN_USER_AGENT, proxy, allowPrivateNetwork, credentials });
  return runAudit(http, plan);
}

/**
 * `audit` for a caller that has its own way to the web, which is closed at the end.
 * `inputGaps` are the parts of its own input that it could not read.
 */
export async function runAudit(
  http: Http,
  plan: Plan,
  inputGaps: readonly Gap[] = [],
): Promise<AuditReport> {
  const date = new Date().toISOString();
  const findings = new Findings(plan);
  const requests = new Requests(http, plan);
  const copies: AuditReport['copies'][number][] = [];
  let judge: AuditJudge | undefined;
  let list: ListCheck | undefined;
  let sitemaps: SitemapCheck | undefined;
  let pages: PageCheck | undefined;
  let interrupted = false;
  try {
    const main = await requests.fileOf(plan.origin);
    copies.push(copyOf(main, 'main', main.outcome.message));
    const isStaging = plan.liveOrigin !== plan.origin;
    const replaced = isStaging ? await requests.fileOf(plan.liveOrigin).catch(asDeclined) : main;
    judge = new AuditJudge(plan, requests, main, replaced, findings.seen);
    findings.isComparing = judge.comparison?.before !== undefined;
    const context: AuditContext = { plan, requests, judge, findings, main };
    checkFile(context);
    await checkFileAsCrawler(context);
    for await (const copy of checkTwins(context)) copies.push(copy);
    list = new ListCheck(context);
    await list.run();
    sitemaps = new SitemapCheck(context);
    await sitemaps.run();
    requests.allowNewProbes();
    pages = new PageCheck(context);
    await pages.run(sitemaps.sample);
    if (isStaging) await checkUnstagedPages(context, pages.pages);
    // With only a few URLs, nearly every rule would look unused.
    if (sitemaps.sections.totals.urls > 0 || plan.crawl > 0) checkRuleUsage(context);
    if (plan.pages === 0 && plan.crawl === 0) findings.skipped(gap('no-sample'));
    else if (pages.loaded === 0) noteThatNoPageLoaded(context, pages.pages);
  } catch (error) {
    if (!plan.signal?.aborted) throw error;
    interrupted = true;
    findings.failed(gap('interrupted'));
  } finally {
    await requests.close();
  }
  await list?.finish();
  findings.settle();
  const compared = judge?.comparison?.conclude(findings);
  await findings.flush();
  const sections = sitemaps?.sections ?? new Sections(plan.agents);
  const fetched = pages?.fetched ?? 0;
  const crawl = pages?.crawl;
  const known = Math.max(sections.totals.urls, list?.judged ?? 0, fetched + (crawl?.left ?? 0));
  const sample = { pages: fetched, of: known };
  const traffic = findings.traffic.summary(findings.isComparing);
  const found = findings.worstFirst(sample, traffic?.total);
  const fixed = found.filter(({ change }) => change === 'fixed');
  const results = {
    findings: found.filter(({ change }) => change !== 'fixed'),
    notChecked: [...inputGaps, ...findings.notChecked],
    ...(compared && { comparison: { ...compared, fixed } }),
    sample,
  };
  return {
    version: 1,
    site: plan.origin,
    ...(plan.liveOrigin !== plan.origin && { liveSite: plan.liveOrigin }),
    ...(plan.title && { title: plan.title }),
    ...(plan.note && { note: plan.note }),
    date,
    agents: plan.agents,
    ...(plan.draft && { draft: plan.draft.name }),
    owner: plan.owner,
    ...(plan.fetchAs && { fetchAs: plan.fetchAs.agent }),
    interrupted,
    verdict: auditVerdictOf(results, findings.traffic.unseen),
    ...(traffic && { traffic }),
    ...(plan.list.notes.length > 0 && { listNotes: plan.list.notes }),
    ...results,
    ...(crawl && { crawl }),
    totals: sections.totals,
    sections: sections.largest,
    pages: pages?.pages ?? [],
    copies,
    sitemaps: [...(sitemaps?.summaries.values() ?? [])],
    sitemapCount: Math.max(sitemaps?.count ?? 0, sitemaps?.summaries.size ?? 0),
    rules: judge?.usage.all ?? [],
  };
}

/** With no page read the audit is incomplete, unless the reason for that is itself its result. */
function noteThatNoPageLoaded({ plan, findings }: AuditContext, pages: AuditReport['pages']): void {
  if (findings.notChecked.some(({ failed }) => failed)) return;
  const answered = pages.filter(({ status }) => status !== undefined);
  const isDown = answered.length > 0 && answered.every(({ status = 0 }) => status >= 500);
  const isClosed =
    !plan.draft && (plan.lint?.expectClosed || findings.hasError('lint/site-closed'));
  if (!isDown && !isClosed) findings.failed(gap('no-page-loaded', { answered: answered.length }));
}

function checkRuleUsage({ plan, judge, findings }: AuditContext): void {
  const before = judge.comparison?.before;
  const textOf = ({ type, pattern }: RuleLine) => `${type} ${pattern}`;
  const old = before && new Set(new RuleTally(before.robots, plan.agents).all.map(textOf));
  for (const { type, pattern, line, agents, urls } of judge.usage.all) {
    if (urls > 0) continue;
    const rule = { type, pattern, line };
    const isNew = old && !old.has(textOf(rule));
    findings.add({
      id: 'rule-unused',
      severity: 'info',
      agents,
      rule,
      ...(isNew && { change: 'new' }),
    });
  }
}
