import { groupBy } from '../../common/group-by.ts';
import type { Dialect } from '../../crawlers/dialects.ts';
import type { Robots } from '../../match/robots.ts';
import { ROBOTS_TXT_RULE } from '../../match/rule.ts';
import type { RuleIndex } from '../../match/rule-index.ts';
import { pathOf } from '../../match/scope.ts';
import type { Reader } from '../audience.ts';
import { Budget } from '../budget.ts';
import { type ClaimResult, proveClaim } from '../claim.ts';
import { type Entry, patternsOf } from './entry.ts';

/** Crawlers that have the same rules in the same dialect, so that one proof serves them all. */
export interface Cohort {
  readonly rules: RuleIndex;
  readonly dialect: Dialect;
  readonly readers: [Reader, ...Reader[]];
}

export function cohortsOf({ readings }: Robots, readers: readonly Reader[]): Cohort[] {
  const byRules = groupBy(readers, ({ profile }) => readings.of(profile).rules);
  return [...byRules].flatMap(([rules, sharers]) =>
    [...groupBy(sharers, ({ profile }) => profile.dialect)].map(([dialect, alike]) => {
      return { rules, dialect, readers: alike };
    }),
  );
}

// Each claim has this much to itself, so that one hard claim cannot make the easy ones unknown.
const OWN_STEPS = 20_000;

/** Proves entries for one cohort and one list of exceptions. Hard ones draw on `reserve`. */
export function proverFor(
  { rules, dialect }: Cohort,
  exceptions: readonly Entry[],
  reserve: Budget,
) {
  const except = [
    ...exceptions.flatMap((entry) => patternsOf(entry, dialect)),
    ROBOTS_TXT_RULE.pattern,
  ];
  return (entry: Entry, allowed: boolean): ClaimResult => {
    if (entry.path !== undefined) {
      const rank = rules.winner(pathOf(entry.path, '', dialect), 0);
      return rules.allows(rank) === allowed
        ? { outcome: 'holds' }
        : { outcome: 'fails', example: entry.path, rank };
    }
    let worst: ClaimResult = { outcome: 'holds' };
    for (const pattern of patternsOf(entry, dialect)) {
      const claim = { pattern, except, allowed };
      let result = proveClaim(rules, dialect, claim, new Budget(OWN_STEPS));
      if (result.outcome === 'unknown') result = proveClaim(rules, dialect, claim, reserve);
      if (result.outcome === 'fails') return result;
      if (result.outcome === 'unknown') worst = result;
    }
    return worst;
  };
}
