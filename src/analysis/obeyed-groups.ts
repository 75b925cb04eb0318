import type { Profile } from '../crawlers/agent.ts';
import type { Dialect } from '../crawlers/dialects.ts';
import type { Readings } from '../match/reading.ts';
import type { RuleIndex } from '../match/rule-index.ts';
import { memoized, numbering } from './memoized.ts';

/** The groups of one file that a crawler obeys. All who obey the same ones share this object. */
export interface ObeyedGroups {
  readonly dialect: Dialect;
  readonly ruleCount: number;
  /** Within a dialect, equal only for groups that have the same rules in the same order. */
  readonly signature: string;
  readonly compile: () => RuleIndex;
}

/**
 * Gives a function that finds a crawler's groups without compiling them. Each of thousands of
 * crawlers may combine one huge group with a small one of its own, and compiling all of those would
 * take quadratic time. To compare signatures between files, give both the same `numberOf`.
 */
export function groupFinder(
  file: Readings,
  numberOf = numbering(),
): (profile: Profile) => ObeyedGroups {
  const finderIn = memoized((dialect: Dialect) => {
    const view = file.in(dialect);
    const summaryOf = memoized((group: number) => {
      const rules = view.groups.rulesOf([group]);
      const text = rules.map(({ allow, pattern }) => (allow ? '+' : '-') + pattern).join('#');
      return { size: rules.length, number: numberOf(text) };
    });
    const byGroups = new Map<string, ObeyedGroups>();
    return memoized((agents: readonly number[]) => {
      const chosen = view.groups.groupsOf(agents);
      const summaries = chosen.map(summaryOf);
      const obeyed = byGroups.get(chosen.join()) ?? {
        dialect,
        ruleCount: summaries.reduce((sum, { size }) => sum + size, 0),
        signature: summaries.map(({ number }) => number).join(),
        compile: () => view.ruleSetOf({ token: null, agents }),
      };
      byGroups.set(chosen.join(), obeyed);
      return obeyed;
    });
  });
  return (profile) =>
    finderIn(profile.dialect)(file.in(profile.dialect).groups.select(profile).agents);
}
