import type { Dialect } from '../crawlers/dialects.ts';
import { canStartGroupKey } from '../syntax/keys.ts';
import { firstByteOf, kindOfLine, readLine } from '../syntax/line.ts';
import { canStartGroupRecord } from '../syntax/records.ts';
import { AGENT, BLANK, isPlainRule, OTHER, plainKindOf } from '../syntax/scan.ts';
import type { Source } from '../syntax/source.ts';

/** Where a file's groups and User-agent lines are. Lines are known by their zero-based index. */
export interface Outline {
  readonly agentLines: readonly number[];
  /** For each of `agentLines`, its group. */
  readonly groupOfAgent: readonly number[];
  /** The first line of each group, then the number of lines. */
  readonly starts: readonly number[];
  /** False if no line can be a record of a group, such as Crawl-delay. */
  readonly mayHaveRecords: boolean;
  /** Whether every dialect would give this outline, as it does for most files. */
  readonly isCommon: boolean;
}

export const NO_OUTLINE: Outline = {
  agentLines: [],
  groupOfAgent: [],
  starts: [0],
  mayHaveRecords: false,
  isCommon: false,
};

export function outlineOf(source: Source, dialect: Dialect): Outline {
  const { lines } = source;
  const lineCount = lines.length - 1;
  const agentLines: number[] = [];
  const groupOfAgent: number[] = [];
  const starts: number[] = [];
  let mayHaveRecords = false;
  let isCommon = true;
  let inAgents = false;
  for (let line = 0; line < lineCount; line++) {
    let kind = plainKindOf(lines[line]!);
    if (kind === OTHER) {
      const first = firstByteOf(source, line);
      mayHaveRecords ||= canStartGroupRecord(first);
      isCommon &&= !inAgents && !canStartGroupKey(first);
      kind = kindOfLine(source, line, dialect);
    }
    if (kind === AGENT) {
      if (!inAgents) starts.push(line);
      inAgents = true;
      agentLines.push(line);
      groupOfAgent.push(starts.length - 1);
    } else if (kind === OTHER) {
      inAgents &&= !(dialect.anyKeyEndsAgents && readLine(source, line, dialect));
    } else if (kind !== BLANK) {
      inAgents = false;
      while (isPlainRule(lines[line + 1]!)) line++;
    }
  }
  starts.push(lineCount);
  return { agentLines, groupOfAgent, starts, mayHaveRecords, isCommon };
}
