import { memoized } from '../common/memoized.ts';
import type { Dialect } from '../crawlers/dialects.ts';
import type { Groups } from './groups.ts';
import { ROBOTS_TXT_RULE, type Rule } from './rule.ts';
import type { RuleIndex } from './rule-index.ts';
import { rulesIn } from './rule-reader.ts';
import { Rules } from './rules.ts';

/** One group's rules in brief. Within a dialect, equal texts mean the same rules in the same order. */
export interface GroupContent {
  readonly ruleCount: number;
  readonly text: string;
}

/**
 * The groups of one file that a crawler obeys. All who obey the same ones share this object.
 * Nothing is compiled until that is asked for: each of thousands of crawlers may combine one huge
 * group with a small one of its own, and compiling all of those would take quadratic time.
 */
export interface ObeyedGroups {
  readonly dialect: Dialect;
  readonly count: number;
  /** Of any kind, blank ones too. */
  readonly lineCount: number;
  /** For each group, an object that is shared by all who obey that group. */
  contents(): GroupContent[];
  /** The rules in file order, then those that the dialect adds. */
  read(): Rule[];
  compile(): Rules;
}

/** Gives a function from the `agents` of a selection to their groups. */
export function groupFinder(
  groups: Groups,
  indexOf: (agents: readonly number[]) => RuleIndex,
): (agents: readonly number[]) => ObeyedGroups {
  const { dialect } = groups;
  const { starts } = groups.outline;
  const rulesOf = (chosen: readonly number[]): Rule[] => {
    const rules = rulesIn(groups.read(chosen));
    if (dialect.exemptsRobotsTxt) rules.push(ROBOTS_TXT_RULE);
    return rules;
  };
  const contentOf = memoized((group: number): GroupContent => {
    const rules = rulesOf([group]);
    const text = rules.map(({ allow, pattern }) => (allow ? '+' : '-') + pattern).join('#');
    return { ruleCount: rules.length, text };
  });
  const byGroups = new Map<string, ObeyedGroups>();
  return memoized((agents) => {
    const chosen = groups.groupsOf(agents);
    const key = chosen.join();
    let rules: Rules | undefined;
    const obeyed = byGroups.get(key) ?? {
      dialect,
      count: chosen.length,
      lineCount: chosen.reduce((sum, group) => sum + starts[group + 1]! - starts[group]!, 0),
      contents: () => chosen.map(contentOf),
      read: () => rulesOf(chosen),
      compile: () => {
        rules ??= new Rules(indexOf(agents));
        return rules;
      },
    };
    byGroups.set(key, obeyed);
    return obeyed;
  });
}
