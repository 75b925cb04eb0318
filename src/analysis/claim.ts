import type { Dialect } from '../crawlers/dialects.ts';
import type { RuleIndex } from '../match/rule-index.ts';
import { Budget } from './budget.ts';
import { Examples } from './examples.ts';
import { commonInstances, instancesOf } from './instances.ts';
import { RuleSpace } from './rule-space.ts';

/** That every URL which matches `pattern`, and none of `except`, has this verdict. */
export interface Claim {
  /** Normalised, as by `patternOfText`. */
  readonly pattern: string;
  readonly except: readonly string[];
  readonly allowed: boolean;
}

export type ClaimResult =
  | { readonly outcome: 'holds' | 'unknown' }
  /** `rank` is the rule that decides the example. */
  | { readonly outcome: 'fails'; readonly example: string; readonly rank: number };

export function proveClaim(
  rules: RuleIndex,
  dialect: Dialect,
  { pattern, except, allowed }: Claim,
  budget = new Budget(),
): ClaimResult {
  const space = RuleSpace.of(rules);
  const examples = new Examples(dialect, () => space.patterns.concat(except).join(''));
  const exceptions = RuleSpace.ofPatterns(except);
  const isExcepted = (path: string) => exceptions.matchesAny(path, budget);
  const refutes = (path: string) =>
    rules.allows(space.winner(path, budget)) !== allowed && !isExcepted(path);

  function* suspects(): Generator<string> {
    const general = instancesOf(pattern).filter((path) => !isExcepted(path));
    if (general.length === 0) return;
    yield* general;
    const worst = Math.max(...general.map((path) => space.winner(path, budget)));
    for (const rival of space.overlapping(pattern, !allowed, worst, budget)) {
      const ofRival = space.patternOf(rival);
      // A rival that is excepted whole, as it usually is, has nothing to add.
      if (instancesOf(ofRival).every(isExcepted)) continue;
      yield* commonInstances(pattern, ofRival, budget);
    }
  }

  let isInDoubt = false;
  for (const instance of suspects()) {
    if (!refutes(instance)) continue;
    const example = examples.find(instance, refutes);
    if (example !== undefined) return { outcome: 'fails', example, rank: rules.winner(example, 0) };
    isInDoubt = true;
  }
  return { outcome: isInDoubt || budget.isSpent ? 'unknown' : 'holds' };
}
