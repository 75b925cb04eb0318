import { groupBy } from '../common/group-by.ts';
import { groupsFor, type ObeyedGroups } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import type { Reader } from './audience.ts';

/**
 * Sorts readers by the groups that they obey, so that one proof serves a whole cohort. The cohorts
 * are in order of their first readers. It compiles no rules.
 */
export const cohortsOf = (readers: readonly Reader[], robots: Robots) =>
  groupBy(readers, ({ profile }) => groupsFor(robots, profile));

export const ruleCountOf = (groups: ObeyedGroups): number =>
  groups.contents().reduce((sum, { ruleCount }) => sum + ruleCount, 0);
