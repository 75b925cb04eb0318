import { failureVerdict } from '../check/crawler-failure.ts';
import { profileOf } from '../crawlers/agent.ts';
import { GRAVITY } from '../lint/lint.ts';
import type { Severity } from '../lint/rule.ts';
import type { Verdict } from '../match/policy.ts';
import { parse, type Robots } from '../match/robots.ts';
import type { Plan } from './options.ts';
import type { Example } from './report.ts';
import { RuleTally } from './rule-tally.ts';
import { Declined, type LiveFile, type Visitor } from './visitor.ts';

/** Hardly any site means to keep its pages from these. */
const ESSENTIAL = new Set(['Googlebot', 'bingbot']);

export type Decision = Pick<Verdict, 'allowed' | 'token' | 'rule' | 'notes'>;

/** What one site's file says to the audit's crawlers. */
export interface Rules {
  readonly live: LiveFile;
  /** Whether it is the file under audit, which a twin may share by a redirect. */
  readonly isMain: boolean;
  /** One decision for each crawler. Throws a `UrlError`. */
  decide(url: string): Decision[];
}

/** Crawlers that are kept from a URL, and how much that matters. */
export interface Block extends Pick<Example, 'rule' | 'file' | 'detail'> {
  readonly severity: Severity;
  readonly agents: string[];
}

/** Whether something concerns the crawler at this position. */
export type Concern = (agentIndex: number) => boolean;

/** The same block, as a warning at most. */
export const softened = (block: Block): Block =>
  block.severity === 'error' ? { ...block, severity: 'warning' } : block;

/** Judges each URL by its own site's file, with the draft in place of the audited site's. */
export class Judge {
  /** The draft, or else the live file. */
  readonly audited: Robots;
  readonly usage: RuleTally;
  private readonly plan: Plan;
  private readonly visitor: Visitor;
  private readonly main: LiveFile;
  private readonly rules = new Map<string, Rules>();
  private readonly stakes: { own: Severity; wildcard: Severity }[];

  constructor(plan: Plan, visitor: Visitor, main: LiveFile) {
    this.plan = plan;
    this.visitor = visitor;
    this.main = main;
    this.audited = plan.draft ? parse(plan.draft.content, { url: plan.origin }) : main.robots;
    this.usage = new RuleTally(this.audited, plan.agents);
    this.stakes = plan.agents.map((agent) => stakeOf(agent, plan));
  }

  async rulesOf(origin: string): Promise<Rules | Declined> {
    const known = this.rules.get(origin);
    if (known) return known;
    const live = await this.visitor.fileOf(origin);
    if (live instanceof Declined) return live;
    const isMain = live.outcome.url === this.main.outcome.url;
    const draft = isMain ? this.plan.draft : undefined;
    // No answer may be the fault of our own network or caution, so it says nothing about crawlers.
    if (!draft && live.outcome.result === 'unreachable' && live.outcome.cause !== 'status') {
      return new Declined(`${origin}/robots.txt ${live.outcome.message}`, true);
    }
    const robots = draft ? parse(draft.content, { url: origin }) : live.robots;
    const readers = this.plan.agents.map((agent): Reader => {
      if (draft || live.outcome.result === 'fetched') return robots.for(agent);
      const verdict = failureVerdict(live.outcome, profileOf(agent));
      return { explain: () => verdict };
    });
    const decide = (url: string) => readers.map((reader) => reader.explain(url));
    const rules = { live, isMain, decide };
    this.rules.set(origin, rules);
    return rules;
  }

  /** Counts a URL of the site towards the rules that decide it. Call it once for each URL. */
  noteUse(url: string, rules: Rules, decisions: Decision[]): void {
    if (rules.isMain) this.usage.count(url, decisions);
  }

  /**
   * At most one block of each severity. Crawlers that one line stops are one block, as grave as it
   * is for any of them.
   */
  blocksIn(rules: Rules, decisions: Decision[], isConcerned: Concern = () => true): Block[] {
    if (decisions.every(({ allowed }) => allowed)) return [];
    const stopped: { agent: string; rule: Decision['rule']; severity: Severity }[] = [];
    for (const [index, agent] of this.plan.agents.entries()) {
      const decision = decisions[index];
      const stake = this.stakes[index];
      if (!decision || !stake || decision.allowed || !isConcerned(index)) continue;
      const isOwn = decision.token !== '*' && decision.token !== null;
      stopped.push({ agent, rule: decision.rule, severity: isOwn ? stake.own : stake.wildcard });
    }
    stopped.sort((a, b) => GRAVITY[b.severity] - GRAVITY[a.severity]);
    const blocks: Block[] = [];
    for (const { agent, rule, severity } of stopped) {
      const gravest = stopped.find((other) => other.rule?.line === rule?.line)?.severity;
      const block = blocks.find((each) => each.severity === gravest);
      if (block) block.agents.push(agent);
      else blocks.push({ severity, agents: [agent], rule, ...sourceOf(rules, rule) });
    }
    return blocks;
  }
}

interface Reader {
  explain(url: string): Decision;
}

function sourceOf({ live, isMain }: Rules, rule: Decision['rule']) {
  const file = `${live.origin}/robots.txt`;
  if (!rule) return { detail: `${file} ${live.outcome.message}` };
  return isMain ? undefined : { file };
}

/** How grave a block is, by a group of the crawler's own, which shows intent, and by `*`. */
function stakeOf(agent: string, { named, lint }: Plan): { own: Severity; wildcard: Severity } {
  const { crawler } = profileOf(agent);
  if (lint?.expectClosed) return { own: 'info', wildcard: 'info' };
  if (named.includes(agent) || ESSENTIAL.has(agent)) return { own: 'error', wildcard: 'error' };
  return { own: 'info', wildcard: crawler?.purposes.includes('search') ? 'warning' : 'info' };
}
