import { kindOfLine } from '../syntax/line.ts';
import { AGENT, ALLOW, DISALLOW } from '../syntax/scan.ts';
import type { Groups } from './groups.ts';
import type { RuleLine } from './policy.ts';

export interface Group {
  /** The values of its User-agent lines, as written. */
  readonly agents: string[];
  readonly rules: RuleLine[];
  /** Where its first User-agent line is. */
  readonly line: number;
}

export function listGroups(groups: Groups): Group[] {
  return groups.outline.starts.slice(0, -1).map((start, position) => {
    const group: Group = { agents: [], rules: [], line: start + 1 };
    for (let index = start; index < groups.outline.starts[position + 1]!; index++) {
      const kind = kindOfLine(groups.source, index, groups.dialect);
      if (kind === AGENT) group.agents.push(groups.valueOfLine(index));
      if (kind !== ALLOW && kind !== DISALLOW) continue;
      const type = kind === ALLOW ? 'allow' : 'disallow';
      group.rules.push({ type, pattern: groups.valueOfLine(index), line: index + 1 });
    }
    return group;
  });
}
