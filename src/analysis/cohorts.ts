import { groupBy } from '../common/group-by.ts';
import { numbering } from '../common/memoized.ts';
import { groupsFor, type ObeyedGroups } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import type { Reader } from './audience.ts';

type OneOrTwo = readonly [Robots] | readonly [Robots, Robots];

/** Crawlers that obey the same groups, so that one proof serves them all. */
export interface Cohort<Files extends OneOrTwo> {
  readonly readers: [Reader, ...Reader[]];
  /** What they obey in each of the files. */
  readonly groups: { readonly [File in keyof Files]: ObeyedGroups };
}

/** Sorts readers into cohorts, in order of each one's first reader. It compiles no rules. */
export function cohortsOf<const Files extends OneOrTwo>(
  readers: readonly Reader[],
  files: Files,
): Cohort<Files>[] {
  const numberOf = numbering<ObeyedGroups>();
  const [first, second] = files;
  const alike = groupBy(readers, ({ profile }) => {
    const number = numberOf(groupsFor(first, profile));
    return second ? number * 2 ** 26 + numberOf(groupsFor(second, profile)) : number;
  });
  return [...alike.values()].map((members) => ({
    readers: members,
    groups: files.map((file) => groupsFor(file, members[0].profile)) as Cohort<Files>['groups'],
  }));
}

export const ruleCountOf = (groups: ObeyedGroups): number =>
  groups.contents().reduce((sum, { ruleCount }) => sum + ruleCount, 0);
