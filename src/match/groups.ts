import type { Profile } from '../crawlers/agent.ts';
import type { Dialect } from '../crawlers/dialects.ts';
import { kindOfLine, readLine } from '../syntax/line.ts';
import { AGENT, ALLOW, BLANK, DISALLOW, OTHER } from '../syntax/scan.ts';
import type { Source } from '../syntax/source.ts';
import { textOf } from '../syntax/text.ts';
import { namesInValue } from './agent-names.ts';
import { screenName } from './name-screen.ts';
import { appendRules, ROBOTS_TXT_RULE, type Rule } from './rule.ts';

/** The groups that one agent obeys. */
export interface Selection {
  /** The step of the agent's chain that chose them; `null` if none has a group. */
  readonly token: string | null;
  /** The User-agent lines that hold the token, as positions in `Groups.agentLines`. */
  readonly agents: readonly number[];
}

const NO_SELECTION: Selection = { token: null, agents: [] };

// One crawler's chain is found sooner by searching the lines than by indexing every name.
const SEARCHES_BEFORE_INDEXING = 8;

/** How one dialect divides a file into groups. Lines are known by their zero-based index. */
export class Groups {
  readonly source: Source;
  readonly dialect: Dialect;
  readonly isVoid: boolean;
  readonly agentLines: number[] = [];
  /** For each of `agentLines`, its group. */
  readonly groupOfAgent: number[] = [];
  /** The first line of each group, then the number of lines. */
  readonly starts: number[] = [];
  private searches = 0;
  private agentsByName: Map<string, number[]> | undefined;

  constructor(file: Source, dialect: Dialect) {
    const source = (dialect.readsUtf16 && file.fromUtf16) || file;
    this.source = source;
    this.dialect = dialect;
    this.isVoid = dialect.oversizeIsVoid && source.truncated;
    const lineCount = this.isVoid ? 0 : source.lines.length - 1;
    let inAgents = false;
    for (let line = 0; line < lineCount; line++) {
      const kind = kindOfLine(source, line, dialect);
      if (kind === AGENT) {
        if (!inAgents) this.starts.push(line);
        inAgents = true;
        this.agentLines.push(line);
        this.groupOfAgent.push(this.starts.length - 1);
      } else if (inAgents && kind !== BLANK) {
        inAgents = kind === OTHER && !(dialect.anyKeyEndsAgents && readLine(source, line, dialect));
      }
    }
    this.starts.push(lineCount);
  }

  select({ chain, lowerCaseChain }: Profile): Selection {
    for (let step = 0; step < chain.length; step++) {
      const agents = this.agentsNaming(lowerCaseChain[step]!);
      if (agents) return { token: chain[step]!, agents };
    }
    return NO_SELECTION;
  }

  /** The groups of these agents, each once, in file order. */
  groupsOf(agents: readonly number[]): number[] {
    const groups: number[] = [];
    for (const agent of agents) {
      const group = this.groupOfAgent[agent]!;
      if (groups.at(-1) !== group) groups.push(group);
    }
    return groups;
  }

  /** The rules of these groups, and those that the dialect adds. `skip` can spare reading a line. */
  rulesOf(groups: readonly number[], skip?: (line: number, allow: boolean) => boolean): Rule[] {
    const { source, dialect, starts } = this;
    const rules: Rule[] = [];
    for (const group of groups) {
      for (let line = starts[group]!, end = starts[group + 1]!; line < end; line++) {
        const kind = kindOfLine(source, line, dialect);
        if ((kind === DISALLOW || kind === ALLOW) && !skip?.(line, kind === ALLOW)) {
          appendRules(rules, source, line, kind === ALLOW, dialect);
        }
      }
    }
    if (dialect.exemptsRobotsTxt) rules.push(ROBOTS_TXT_RULE);
    return rules;
  }

  /** The value of a line that has a key. */
  valueOfLine(line: number): string {
    const { valueStart, valueEnd } = readLine(this.source, line, this.dialect)!;
    return textOf(this.source.bytes, valueStart, valueEnd);
  }

  /** The names on one of `agentLines`, as written. */
  namesOf(agent: number): string[] {
    return namesInValue(this.valueOfLine(this.agentLines[agent]!), this.dialect);
  }

  /** The agents that hold a name, which is given in lower case. */
  agentsNaming(name: string): readonly number[] | undefined {
    if (++this.searches > SEARCHES_BEFORE_INDEXING) {
      this.agentsByName ??= this.indexNames();
      return this.agentsByName.get(name);
    }
    const { bytes, lines, ascii } = this.source;
    const mayHaveLists = this.dialect.agentValue === 'list' && (ascii?.includes(',') ?? true);
    const agents: number[] = [];
    for (let agent = 0; agent < this.agentLines.length; agent++) {
      const screened = screenName(bytes, lines[this.agentLines[agent]!]!, name, mayHaveLists);
      if (screened ?? this.namesOf(agent).some((written) => written.toLowerCase() === name)) {
        agents.push(agent);
      }
    }
    return agents.length > 0 ? agents : undefined;
  }

  private indexNames(): Map<string, number[]> {
    const agentsByName = new Map<string, number[]>();
    for (let agent = 0; agent < this.agentLines.length; agent++) {
      for (const written of this.namesOf(agent)) {
        const name = written.toLowerCase();
        const agents = agentsByName.get(name);
        if (!agents) agentsByName.set(name, [agent]);
        else if (agents.at(-1) !== agent) agents.push(agent);
      }
    }
    return agentsByName;
  }
}
