import { RobotsFile } from '../check/robots-file.ts';
import { type CheckRow, rowMaker } from '../check/rows.ts';
import { profileOf } from '../crawlers/agent.ts';
import { ESSENTIAL_CRAWLERS } from '../crawlers/main-crawlers.ts';
import { GRAVITY } from '../lint/lint.ts';
import type { Severity } from '../lint/rule.ts';
import { declineReason } from './messages.ts';
import type { Plan } from './options.ts';
import type { CaseChange, Example } from './report.ts';
import { asDeclined, Declined, type LiveFile, type Requests } from './requests.ts';
import { RuleTally } from './rule-tally.ts';

/** What one site's file says to the audit's crawlers. */
export interface SiteRules {
  readonly live: LiveFile;
  /** Whether it is the file under audit, which a twin may share by a redirect. */
  readonly isMain: boolean;
  /** One row for each crawler, as `checkUrls` gives them. Throws a `UrlError`. */
  rowsFor(url: string): CheckRow[];
  /** The same for an image: Googlebot-Image takes the place of Googlebot. */
  imageRowsFor(url: string): CheckRow[];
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

/** Judges each URL by its own site's file, with the draft in place of the audited site's. */
export class AuditJudge {
  /** The draft, or else the live file. */
  readonly audited: RobotsFile;
  readonly usage: RuleTally;
  private readonly plan: Plan;
  private readonly requests: Requests;
  private readonly main: LiveFile;
  private readonly rules = new Map<string, SiteRules | Declined>();
  private readonly severities: Map<string, { own: Severity; wildcard: Severity }>;

  constructor(plan: Plan, requests: Requests, main: LiveFile) {
    this.plan = plan;
    this.requests = requests;
    this.main = main;
    this.audited = plan.draft ? draftFile(plan.draft, plan.origin) : main.file;
    this.usage = new RuleTally(this.audited.robots, plan.agents);
    this.severities = new Map(plan.agents.map((agent) => [agent, severitiesFor(agent, plan)]));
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
    const isMain = live.outcome.url === this.main.outcome.url;
    const file = isMain && this.plan.draft ? this.audited.at(origin) : live.file;
    // The fault may be in our own network or caution, so it says nothing about crawlers.
    if (file.state === 'no-answer') {
      return new Declined(declineReason('no-answer', { origin, answer: live.outcome.message }));
    }
    const appendRows = rowMaker(file, this.plan.agents);
    const rowsFor = (url: string) => {
      const rows: CheckRow[] = [];
      appendRows(url, rows);
      return rows;
    };
    return { live, isMain, rowsFor, imageRowsFor: rowsFor, mayFetch };
  }

  /** Counts a URL of the site towards the rules that decide it. Call it once for each URL. */
  noteUse(url: string, rules: SiteRules, rows: CheckRow[]): void {
    if (rules.isMain) this.usage.count(url, rows);
  }

  /**
   * At most one block of each severity. Crawlers that one line stops are one block, as grave as it
   * is for any of them.
   */
  blocksIn(rules: SiteRules, rows: CheckRow[], isConcerned: AgentFilter = () => true): Block[] {
    if (rows.every(({ allowed }) => allowed)) return [];
    const stopped: { agent: string; rule: CheckRow['rule']; severity: Severity }[] = [];
    for (const { agent, allowed, token, rule } of rows) {
      const severities = this.severities.get(agent);
      if (!severities || allowed || !isConcerned(agent)) continue;
      const isOwn = token !== '*' && token !== null;
      stopped.push({ agent, rule, severity: isOwn ? severities.own : severities.wildcard });
    }
    stopped.sort((a, b) => GRAVITY[b.severity] - GRAVITY[a.severity]);
    const blocks: Block[] = [];
    for (const { agent, rule, severity } of stopped) {
      const gravest = stopped.find((other) => other.rule?.line === rule?.line)?.severity;
      const block = blocks.find((each) => each.severity === gravest);
      if (block) block.agents.push(agent);
      else blocks.push({ severity, agents: [agent], rule, ...causeOfBlock(rules, rule) });
    }
    return blocks;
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
  const { crawler } = profileOf(agent);
  if (lint?.expectClosed) return { own: 'info', wildcard: 'info' };
  if (named.includes(agent) || ESSENTIAL_CRAWLERS.includes(agent))
    return { own: 'error', wildcard: 'error' };
  return { own: 'info', wildcard: crawler?.purposes.includes('search') ? 'warning' : 'info' };
}
