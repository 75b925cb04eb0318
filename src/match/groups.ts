import type { Profile } from '../crawlers/agent.ts';
import type { Dialect } from '../crawlers/dialects.ts';
import { readLine } from '../syntax/line.ts';
import type { Source } from '../syntax/source.ts';
import { textOf } from '../syntax/text.ts';
import { namesInValue } from './agent-names.ts';
import { hasComma, screenName } from './name-screen.ts';
import { NO_OUTLINE, type Outline, outlineOf } from './outline.ts';
import type { Path } from './path.ts';
import { RuleReader } from './rule-reader.ts';

/** The groups that one agent obeys. */
export interface Selection {
  /** The step of the agent's chain that chose them; `null` if none has a group. */
  readonly token: string | null;
  /** The User-agent lines that hold the token, as positions in `Outline.agentLines`. */
  readonly agents: readonly number[];
}

const NO_SELECTION: Selection = { token: null, agents: [] };

// A few crawlers' names are found sooner by searching the lines than by indexing every name.
const SEARCHES_BEFORE_INDEXING = 8;
/** A step is a line that is screened, or a character of one that has to be read. */
const STEPS_BEFORE_INDEXING = 4000;

/** How one dialect divides a file into groups. Lines are known by their zero-based index. */
export class Groups {
  declare readonly source: Source;
  declare readonly dialect: Dialect;
  declare readonly isVoid: boolean;
  declare readonly outline: Outline;
  #mayHaveLists: boolean | undefined;
  #wildcardAgents: readonly number[] | undefined;
  #searches = 0;
  #steps = 0;
  #agentsByName: Map<string, number[]> | undefined;

  /** `other` is the same file in another dialect, whose outline may do for this one. */
  constructor(file: Source, dialect: Dialect, other?: Groups) {
    const source = (dialect.readsUtf16 && file.fromUtf16) || file;
    this.source = source;
    this.dialect = dialect;
    this.isVoid = dialect.oversizeIsVoid && source.truncated;
    const common = other?.source === source && other.outline.isCommon ? other.outline : undefined;
    this.outline = this.isVoid ? NO_OUTLINE : (common ?? outlineOf(source, dialect));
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
    if (agents.length === 1) return [this.outline.groupOfAgent[agents[0]!]!];
    const groups: number[] = [];
    for (const agent of agents) {
      const group = this.outline.groupOfAgent[agent]!;
      if (groups.at(-1) !== group) groups.push(group);
    }
    return groups;
  }

  /** Reads the rules of these groups into a new table. */
  read(groups: readonly number[], onlyFor?: Path): RuleReader {
    const reader = new RuleReader(this.source, this.dialect, onlyFor);
    for (const group of groups)
      reader.readLines(this.outline.starts[group]!, this.outline.starts[group + 1]!);
    return reader;
  }

  /** The value of a line that has a key. */
  valueOfLine(line: number): string {
    const { valueStart, valueEnd } = readLine(this.source, line, this.dialect)!;
    return textOf(this.source.bytes, valueStart, valueEnd);
  }

  /** The names on one of `agentLines`, as written. */
  namesOf(agent: number): string[] {
    return namesInValue(this.valueOfLine(this.outline.agentLines[agent]!), this.dialect);
  }

  /** The agents that hold a name, which is given in lower case. */
  agentsNaming(name: string): readonly number[] | undefined {
    this.#searches++;
    this.#steps += this.outline.agentLines.length;
    if (this.#searches > SEARCHES_BEFORE_INDEXING && this.#steps > STEPS_BEFORE_INDEXING) {
      this.#agentsByName ??= this.#indexNames();
      return this.#agentsByName.get(name);
    }
    if (name !== '*') return this.#search(name);
    // Most crawlers end up here.
    this.#wildcardAgents ??= this.#search(name);
    return this.#wildcardAgents;
  }

  #search(name: string): number[] | undefined {
    const { source, dialect } = this;
    const { bytes, lines } = source;
    const { agentLines } = this.outline;
    this.#mayHaveLists ??= dialect.agentValue === 'list' && hasComma(source, agentLines);
    const mayHaveLists = this.#mayHaveLists;
    let agents: number[] | undefined;
    for (let agent = 0; agent < agentLines.length; agent++) {
      const screened = screenName(bytes, lines[agentLines[agent]!]!, name, mayHaveLists);
      if (screened ?? this.#holdsName(agent, name)) {
        if (agents) agents.push(agent);
        else agents = [agent];
      }
    }
    return agents;
  }

  #holdsName(agent: number, name: string): boolean {
    const value = this.valueOfLine(this.outline.agentLines[agent]!);
    this.#steps += value.length;
    return namesInValue(value, this.dialect).some((written) => written.toLowerCase() === name);
  }

  #indexNames(): Map<string, number[]> {
    const agentsByName = new Map<string, number[]>();
    for (let agent = 0; agent < this.outline.agentLines.length; agent++) {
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
