import { firstByteOf } from '../syntax/line.ts';
import {
  canStartGroupRecord,
  type RobotsRecord,
  readRecord,
  recordsOfType,
} from '../syntax/records.ts';
import { OTHER, plainKindOf } from '../syntax/scan.ts';
import type { Groups } from './groups.ts';

const FILE_WIDE = new Set<RobotsRecord['type']>(['sitemap', 'host', 'clean-param']);

/** The records that apply to one agent. */
export interface AgentRecords {
  /** The well-formed group records under the agent's own User-agent lines. */
  readonly records: readonly RobotsRecord[];
  /** The longest of its own, or else the one that it inherits. */
  readonly crawlDelay: number | undefined;
  /** Its own, or else those of the whole file. */
  readonly licenses: readonly RobotsRecord[];
}

const NO_RECORDS: AgentRecords = { records: [], crawlDelay: undefined, licenses: [] };

/**
 * A file's records, and the agents that each belongs to: the User-agent lines directly above it.
 * So where two groups are read as one, since no rule is between them, each agent keeps its own Crawl-delay.
 * A line is read only when it is asked for, since most records are sitemaps or another agent's.
 */
export class BoundRecords {
  readonly #groups: Groups;
  #allRecords: RobotsRecord[] | undefined;
  /** For each of `Outline.agentLines` that was asked about; agents that are stacked share one. */
  #ofAgent: AgentRecords[] | undefined;
  #ofSeveralStacks: Map<string, AgentRecords> | undefined;
  #inherited: Omit<AgentRecords, 'records'> | undefined;

  constructor(groups: Groups) {
    this.#groups = groups;
  }

  get all(): readonly RobotsRecord[] {
    if (this.#allRecords) return this.#allRecords;
    const { source, dialect } = this.#groups;
    const { starts } = this.#groups.outline;
    this.#allRecords = [];
    for (let line = 0, end = starts.at(-1)!; line < end; line++) {
      const record = readRecord(source, line, dialect);
      if (record) this.#allRecords.push(record);
    }
    return this.#allRecords;
  }

  /** Whether one of `Outline.agentLines` shares its records with the one above it. */
  isStacked(agent: number): boolean {
    const { source, dialect } = this.#groups;
    const { agentLines, groupOfAgent } = this.#groups.outline;
    if (agent === 0 || groupOfAgent[agent] !== groupOfAgent[agent - 1]) return false;
    for (let line = agentLines[agent - 1]! + 1; line < agentLines[agent]!; line++) {
      const record = readRecord(source, line, dialect);
      if (record && !FILE_WIDE.has(record.type)) return false;
    }
    return true;
  }

  /** What applies to these User-agent lines, with what it inherits. */
  of(agents: readonly number[], readsWildcard: boolean): AgentRecords {
    if (!this.#groups.outline.mayHaveRecords) return NO_RECORDS;
    this.#inherited ??= this.#findInherited();
    const own = this.#ofAgents(agents);
    const crawlDelay = own.crawlDelay ?? (readsWildcard ? this.#inherited.crawlDelay : undefined);
    const licenses = own.licenses.length > 0 ? own.licenses : this.#inherited.licenses;
    const inherits = crawlDelay !== own.crawlDelay || licenses.length > own.licenses.length;
    return inherits ? { records: own.records, crawlDelay, licenses } : own;
  }

  #findInherited(): Omit<AgentRecords, 'records'> {
    const groups = this.#groups;
    const lenders = groups.dialect.inheritsDelay ? groups.agentsNaming('*') : undefined;
    return {
      crawlDelay: lenders && this.#ofAgents(lenders).crawlDelay,
      licenses: this.#between(0, groups.outline.starts[0]!).licenses,
    };
  }

  /** Thousands of agents can stand above thousands of records, so they share the result. */
  #ofAgents(agents: readonly number[]): AgentRecords {
    const stacks: AgentRecords[] = [];
    for (const agent of agents) {
      const stack = this.#ofStack(agent);
      if (stack !== NO_RECORDS && stack !== stacks.at(-1)) stacks.push(stack);
    }
    if (stacks.length < 2) return stacks[0] ?? NO_RECORDS;
    const key = stacks.map(({ records }) => records[0]!.line).join();
    this.#ofSeveralStacks ??= new Map();
    const summary =
      this.#ofSeveralStacks.get(key) ?? summarize(stacks.flatMap(({ records }) => records));
    this.#ofSeveralStacks.set(key, summary);
    return summary;
  }

  #ofStack(agent: number): AgentRecords {
    const { agentLines, starts } = this.#groups.outline;
    this.#ofAgent ??= new Array(agentLines.length);
    const ofAgent = this.#ofAgent;
    let last = agent;
    while (!ofAgent[last] && last + 1 < agentLines.length && this.isStacked(last + 1)) last++;
    const stack =
      ofAgent[last] ?? this.#between(agentLines[last]!, agentLines[last + 1] ?? starts.at(-1)!);
    for (let stacked = agent; stacked <= last; stacked++) ofAgent[stacked] = stack;
    return stack;
  }

  /** The well-formed group records on the lines from `first` up to `end`. */
  #between(first: number, end: number): AgentRecords {
    const { source, dialect } = this.#groups;
    const records: RobotsRecord[] = [];
    for (let line = first; line < end; line++) {
      if (plainKindOf(source.lines[line]!) !== OTHER) continue;
      if (!canStartGroupRecord(firstByteOf(source, line))) continue;
      const record = readRecord(source, line, dialect);
      if (!record || record.type === 'unknown' || record.type === 'invalid') continue;
      if (!FILE_WIDE.has(record.type)) records.push(record);
    }
    // A policy keeps the list, and a copy has no spare room.
    return records.length > 0 ? summarize(records.slice()) : NO_RECORDS;
  }
}

function summarize(records: readonly RobotsRecord[]): AgentRecords {
  const delays = recordsOfType(records, 'crawl-delay');
  const longest = delays.reduce((seconds, delay) => Math.max(seconds, delay.seconds), 0);
  const licenses = recordsOfType(records, 'license');
  return {
    records,
    crawlDelay: delays.length > 0 ? longest : undefined,
    licenses: licenses.length > 0 ? licenses : NO_RECORDS.licenses,
  };
}
