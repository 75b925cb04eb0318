import { kindOfLine } from '../syntax/line.ts';
import { type RobotsRecord, readRecord, recordsOfType } from '../syntax/records.ts';
import { AGENT, BLANK, OTHER } from '../syntax/scan.ts';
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
 */
export class BoundRecords {
  readonly all: RobotsRecord[] = [];
  /** For each of `Groups.agentLines`; agents that are stacked share one list. */
  private readonly ofAgent: RobotsRecord[][] = [];
  private readonly globalLicenses: readonly RobotsRecord[];
  private readonly inheritedDelay: number | undefined;
  private summaries: Map<string, AgentRecords> | undefined;

  constructor(groups: Groups) {
    const { source, dialect } = groups;
    const aboveGroups: RobotsRecord[] = [];
    let current = aboveGroups;
    let inAgents = false;
    for (let line = 0, end = groups.starts.at(-1)!; line < end; line++) {
      const kind = kindOfLine(source, line, dialect);
      if (kind === AGENT) {
        const agent = this.ofAgent.length;
        if (!inAgents || groups.groupOfAgent[agent] !== groups.groupOfAgent[agent - 1])
          current = [];
        this.ofAgent.push(current);
        inAgents = true;
      } else if (kind === OTHER) {
        const record = readRecord(source, line, dialect);
        if (record) this.all.push(record);
        if (!record || FILE_WIDE.has(record.type)) continue;
        if (record.type !== 'unknown' && record.type !== 'invalid') current.push(record);
        inAgents = false;
      } else if (kind !== BLANK) {
        inAgents = false;
      }
    }
    this.globalLicenses = recordsOfType(aboveGroups, 'license');
    const lenders = dialect.inheritsDelay ? groups.agentsNaming('*') : undefined;
    this.inheritedDelay = lenders && this.ofAgents(lenders).crawlDelay;
  }

  /** Whether one of `Groups.agentLines` shares its records with the one above it. */
  isStacked(agent: number): boolean {
    return this.ofAgent[agent] === this.ofAgent[agent - 1];
  }

  /** What applies to these User-agent lines, with what it inherits. */
  of(agents: readonly number[], readsWildcard: boolean): AgentRecords {
    const own = this.ofAgents(agents);
    const crawlDelay = own.crawlDelay ?? (readsWildcard ? this.inheritedDelay : undefined);
    const licenses = own.licenses.length > 0 ? own.licenses : this.globalLicenses;
    const inherits = crawlDelay !== own.crawlDelay || licenses.length > own.licenses.length;
    return inherits ? { records: own.records, crawlDelay, licenses } : own;
  }

  /** Thousands of agents can stand above thousands of records, so they share the result. */
  private ofAgents(agents: readonly number[]): AgentRecords {
    const runs = new Set(agents.map((agent) => this.ofAgent[agent]!));
    const lists = [...runs].filter((list) => list.length > 0);
    if (lists.length === 0) return NO_RECORDS;
    const key = lists.map((list) => list[0]!.line).join();
    this.summaries ??= new Map();
    const summary = this.summaries.get(key) ?? summarize(lists.flat());
    this.summaries.set(key, summary);
    return summary;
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
