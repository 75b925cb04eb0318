import { RobotsFile } from '../check/robots-file.ts';
import { type CheckRow, rowMaker } from '../check/rows.ts';
import { memoized } from '../common/memoized.ts';
import { profileOf } from '../crawlers/agent.ts';
import { ESSENTIAL_CRAWLERS } from '../crawlers/main-crawlers.ts';
import { GRAVITY } from '../lint/lint.ts';
import type { Severity } from '../lint/rule.ts';
import type { Policy } from '../match/policy.ts';
import { DraftComparison } from './comparison.ts';
import { isSearchEngine } from './engines.ts';
import { declineReason } from './messages.ts';
import type { Plan } from './options.ts';
import type { CaseChange, Example } from './report.ts';
import { asDeclined, Declined, type LiveFile, type Requests } from './requests.ts';
import { RuleTally } from './rule-tally.ts';
import type { SeenUrls } from './seen-urls.ts';

/** What one site's file says to the audit's crawlers. */
export interface SiteRules {
  readonly live: LiveFile;
  /** Whether it is the file under audit, which a twin may share by a redirect. */
  readonly isMain: boolean;
  /** One row for each crawler, as `checkUrls` gives them. Throws a `UrlError`. */
  rowsFor(url: string): CheckRow[];
  /** The same for an image: Googlebot-Image takes the place of Googlebot. */
  imageRowsFor(url: string): CheckRow[];
  /** What the file that the draft replaces says to a crawler, if this site's is the draft. */
  readonly policyBefore: ((agent: string) => Policy) | undefined;
  /** Whether robotskit itself may fetch the URL. */
  mayFetch(url: string): boolean;
}

/** Crawlers that are kept from a URL, and how much that matters. */
export interface Block extends Pick<Example, 'rule' | 'file' | 'detail'> {
  readonly severity: Severity;
  readonly agents: string[];
  /** With a draft. A `fixed` block is the live file's alone, and stops nobody under the draft. */
  readonly change?: CaseChange;
}

export type AgentFilter = (agent: string) => boolean;

/** The same block, as a warning at most. */
export const softened = (block: Block): Block =>
  block.severity === 'error' ? { ...block, severity: 'warning' } : block;

/** A link to a URL that is blocked today, such as a cart, is normal. */
export const asLink = (block: Block): Block =>
  block.change === 'new' ? block : { ...block, severity: 'info' };

const IMAGE_CRAWLER = 'Googlebot-Image';
const isGooglebot = (agent: string) => profileOf(agent).crawler?.name === 'Googlebot';

/** One crawler that a file keeps from a URL. */
interface Stop {
  readonly agent: string;
  readonly rule: CheckRow['rule'];
  readonly severity: Severity;
  readonly change: CaseChange | undefined;
}

/** Judges each URL by its own site's file, with the draft in place of the audited site's. */
export class AuditJudge {
  /** The draft, or else the live file. */
  readonly audited: RobotsFile;
  readonly seen: SeenUrls;
  readonly usage: RuleTally;
  readonly comparison: DraftComparison | undefined;
  private readonly plan: Plan;
  private readonly requests: Requests;
  /** The addresses of the files that the audited one stands for. */
  private readonly ownFiles: string[];
  private readonly imageAgents: string[];
  private readonly rules = new Map<string, SiteRules | Declined>();
  private readonly severitiesOf = memoized((agent: string) => severitiesFor(agent, this.plan));

  /** `replaced` is the file at the place where a draft will be live. */
  constructor(
    plan: Plan,
    requests: Requests,
    main: LiveFile,
    replaced: LiveFile | Declined,
    seen: SeenUrls,
  ) {
    this.plan = plan;
    this.requests = requests;
    this.ownFiles = [main, replaced].flatMap((it) =>
      it instanceof Declined ? [] : it.outcome.url,
    );
    this.audited = plan.draft ? draftFile(plan.draft, plan.liveOrigin) : main.file;
    this.usage = new RuleTally(this.audited.robots, plan.agents);
    this.comparison = plan.draft && new DraftComparison(plan, replaced, this.audited);
    this.seen = seen;
    this.imageAgents = [...new Set([IMAGE_CRAWLER, ...plan.agents])].filter(
      (it) => !isGooglebot(it),
    );
  }

  async rulesOf(origin: string): Promise<SiteRules | Declined> {
    const known = this.rules.get(origin);
    if (known) return known;
    const loaded = await this.loadRules(origin).catch(asDeclined);
    // Sites past the limit are not remembered, since there may be any number of them.
    if (loaded instanceof Declined && loaded.reason.code === 'too-many-sites') return loaded;
    if (!this.rules.has(origin)) this.rules.set(origin, loaded);
    return this.rules.get(origin) ?? loaded;
  }

  private async loadRules(origin: string): Promise<SiteRules | Declined> {
    const { mayFetch, ...live } = await this.requests.fileOf(origin);
    const isMain = this.ownFiles.includes(live.outcome.url);
    const file = isMain && this.plan.draft ? this.audited.at(origin) : live.file;
    // The fault may be in our own network or caution, so it says nothing about crawlers.
    if (file.state === 'no-answer') {
      return new Declined(declineReason('no-answer', { origin, answer: live.outcome.message }));
    }
    const rowsOf = (agents: readonly string[]) => {
      const appendRows = rowMaker(file, agents);
      return (url: string) => {
        const rows: CheckRow[] = [];
        appendRows(url, rows);
        return rows;
      };
    };
    const [rowsFor, imageRowsFor] = [rowsOf(this.plan.agents), rowsOf(this.imageAgents)];
    const before = isMain ? this.comparison?.before?.at(origin).robots : undefined;
    const policyBefore = before && memoized((agent: string) => before.for(agent));
    return { live, isMain, rowsFor, imageRowsFor, policyBefore, mayFetch };
  }

  /** Counts a URL of the site towards the rules and changes that decide it, the first time it comes. */
  noteUse(url: string, rules: SiteRules, rows: CheckRow[]): void {
    if (!rules.isMain || !this.seen.isFirst('rules', url)) return;
    this.usage.count(url, rows);
    this.comparison?.count(url);
  }

  /**
   * Crawlers that one line stops are one block, as grave as it is for any of them. With a draft,
   * those that were stopped before are a block apart.
   */
  blocksIn(rules: SiteRules, rows: CheckRow[], isConcerned?: AgentFilter): Block[] {
    const blocks: Block[] = [];
    for (const row of rows) {
      const stop = this.stopIn(rules, row);
      if (!stop || (isConcerned && !this.concerns(stop.agent, isConcerned))) continue;
      const { agent, rule, severity, change } = stop;
      const place = blocks.findIndex((it) => it.rule?.line === rule?.line && it.change === change);
      const block = blocks[place];
      if (!block) {
        const cause = causeOfBlock(rules, rule);
        blocks.push({ severity, agents: [agent], rule, ...(change && { change }), ...cause });
        continue;
      }
      block.agents.push(agent);
      if (GRAVITY[severity] > GRAVITY[block.severity]) blocks[place] = { ...block, severity };
    }
    return blocks.sort((a, b) => GRAVITY[b.severity] - GRAVITY[a.severity]);
  }

  /** Googlebot-Image fetches the images of the pages that Googlebot reaches. */
  private concerns(agent: string, isConcerned: AgentFilter): boolean {
    const { agents } = this.plan;
    if (agents.includes(agent)) return isConcerned(agent);
    const googlebot = agents.find(isGooglebot);
    return googlebot ? isConcerned(googlebot) : agents.some(isConcerned);
  }

  private stopIn({ policyBefore }: SiteRules, row: CheckRow): Stop | undefined {
    const { url, agent, allowed } = row;
    const before = policyBefore?.(agent);
    const wasAllowed = before ? before.isAllowed(url) : allowed;
    if (allowed && wasAllowed) return undefined;
    const { token, rule } = allowed && before ? before.explain(url) : row;
    const { own, wildcard } = this.severitiesOf(agent);
    const change = this.comparison?.before && (allowed ? 'fixed' : wasAllowed ? 'new' : 'existing');
    // A search engine that the draft turns away loses pages, however much that is meant.
    const isMeant = token !== '*' && token !== null && change !== 'new';
    return { agent, rule, severity: isMeant ? own : wildcard, change };
  }
}

function draftFile({ name, content }: NonNullable<Plan['draft']>, site: string): RobotsFile {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return new RobotsFile({ name, bytes, site });
}

function causeOfBlock({ live, isMain }: SiteRules, rule: CheckRow['rule']) {
  const file = live.file.name;
  if (!rule) return { detail: `${file} ${live.outcome.message}` };
  return isMain ? undefined : { file };
}

/** How grave a block is, by a group of the crawler's own, which shows intent, and by `*`. */
function severitiesFor(
  agent: string,
  { named, lint }: Plan,
): { own: Severity; wildcard: Severity } {
  if (lint?.expectClosed) return { own: 'info', wildcard: 'info' };
  if (agent === IMAGE_CRAWLER && !named.includes(agent))
    return { own: 'warning', wildcard: 'warning' };
  if (named.includes(agent) || ESSENTIAL_CRAWLERS.includes(agent))
    return { own: 'error', wildcard: 'error' };
  return { own: 'info', wildcard: isSearchEngine(agent) ? 'warning' : 'info' };
}
