import { type ObeyedGroups, ROBOTS_TXT_RULE } from '../../match/internal.ts';
import { pathOf } from '../../match/scope.ts';
import { Budget } from '../budget.ts';
import { type ClaimResult, proveClaim } from '../claim.ts';
import { type Entry, patternsOf } from './entry.ts';

/** For all crawlers together. A file has this many only if thousands combine its groups differently. */
export const MAX_COMPILED_RULES = 600_000;

// Each claim has this much to itself, so that one hard claim cannot make the easy ones unknown.
const OWN_STEPS = 20_000;

/** Proves entries for one set of groups and one list of exceptions. Hard ones draw on `reserve`. */
export function proverFor(
  { compile, dialect }: ObeyedGroups,
  exceptions: readonly Entry[],
  reserve: Budget,
) {
  const rules = compile();
  const except = [
    ...exceptions.flatMap((entry) => patternsOf(entry, dialect)),
    ROBOTS_TXT_RULE.pattern,
  ];
  return (entry: Entry, allowed: boolean): ClaimResult => {
    if (entry.path !== undefined) {
      return rules.isAllowed(pathOf(entry.path, '', dialect)) === allowed
        ? { outcome: 'holds' }
        : { outcome: 'fails', example: entry.path };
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
