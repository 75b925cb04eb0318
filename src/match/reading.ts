import type { Profile } from '../crawlers/agent.ts';
import { type Dialect, dialects } from '../crawlers/dialects.ts';
import type { Source } from '../syntax/source.ts';
import { type AgentRecords, BoundRecords } from './bound-records.ts';
import { Groups, type Selection } from './groups.ts';
import type { ObeyedGroups } from './obeyed-groups.ts';
import type { RuleIndex } from './rule-index.ts';
import { RuleSet } from './rule-set.ts';

/** What a file says to one agent. Nothing in it refers back to the file. */
export interface Reading extends AgentRecords {
  /** The name that chose the groups; `null` if none did. */
  readonly token: string | null;
  readonly rules: RuleSet;
  /** Why the agent sees nothing of the file. */
  readonly obstacle: 'oversize' | 'utf-16' | undefined;
  /** For a crawler that may take the first match instead of the longest. */
  readonly firstMatchRules: RuleIndex | undefined;
}

type Agents = Selection['agents'];

/** A file in one dialect. It works out each thing on first use, and once for all agents. */
export class DialectView {
  readonly groups: Groups;
  // Thousands of agents may fall back on the same thousands of lines, so internal.ts keeps its
  // answers here. It fills them in itself, which keeps that code out of the core bundle.
  groupsOf: ((agents: Agents) => ObeyedGroups) | undefined;
  recordsOf: ((readsWildcard: boolean) => (agents: Agents) => AgentRecords) | undefined;
  private boundRecords: BoundRecords | undefined;
  private ruleSets: Map<string, RuleSet> | undefined;

  constructor(source: Source, dialect: Dialect) {
    this.groups = new Groups(source, dialect);
  }

  get records(): BoundRecords {
    this.boundRecords ??= new BoundRecords(this.groups);
    return this.boundRecords;
  }

  ruleSetOf(agents: Agents): RuleSet {
    const chosen = this.groups.groupsOf(agents);
    const key = chosen.join();
    this.ruleSets ??= new Map();
    const rules = this.ruleSets.get(key) ?? new RuleSet(this.groups.rulesOf(chosen));
    this.ruleSets.set(key, rules);
    return rules;
  }
}

/** A file, as each dialect and each agent reads it. */
export class Readings {
  readonly source: Source;
  private readonly views: DialectView[] = [];

  constructor(source: Source) {
    this.source = source;
  }

  in(dialect: Dialect): DialectView {
    for (const view of this.views) if (view.groups.dialect === dialect) return view;
    const view = new DialectView(this.source, dialect);
    this.views.push(view);
    return view;
  }

  of(profile: Profile): Reading {
    const view = this.in(profile.dialect);
    const { token, agents } = view.groups.select(profile);
    const { records, crawlDelay, licenses } = view.records.of(agents, profile.chain.includes('*'));
    const cannotDecode = view.groups.source.fromUtf16 !== undefined;
    return {
      token,
      rules: view.ruleSetOf(agents),
      records,
      crawlDelay,
      licenses,
      obstacle: view.groups.isVoid ? 'oversize' : cannotDecode ? 'utf-16' : undefined,
      firstMatchRules:
        profile.crawler?.quirk === 'may-take-first-match'
          ? this.in(dialects['first-match']).ruleSetOf(agents)
          : undefined,
    };
  }
}
