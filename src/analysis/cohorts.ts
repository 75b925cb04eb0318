import { groupBy } from '../common/group-by.ts';
import { numbering } from '../common/memoized.ts';
import { groupsFor, type ObeyedGroups } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import type { Reader } from './audience.ts';

/** Crawlers that obey the same groups, so that one proof serves them all. */
export interface Cohort<Files extends readonly Robots[]> {
  readonly readers: [Reader, ...Reader[]];
  /** What they obey in each of the files. */
  readonly groups: { readonly [File in keyof Files]: ObeyedGroups };
}

/** Sorts readers into cohorts, in order of each one's first reader. It compiles no rules. */
export function cohortsOf<const Files extends readonly Robots[]>(
  readers: readonly Reader[],
  files: Files,
): Cohort<Files>[] {
  const numberOf = numbering<ObeyedGroups>();
  const groupsOf = ({ profile }: Reader) => files.map((file) => groupsFor(file, profile));
  const alike = groupBy(readers, (reader) => groupsOf(reader).map(numberOf).join());
  return [...alike.values()].map((members) => ({
    readers: members,
    groups: groupsOf(members[0]) as Cohort<Files>['groups'],
  }));
}

export const ruleCountOf = (groups: ObeyedGroups): number =>
  groups.contents().reduce((sum, { ruleCount }) => sum + ruleCount, 0);
