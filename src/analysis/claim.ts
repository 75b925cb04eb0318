import type { Dialect } from '../crawlers/dialects.ts';
import type { Rules } from '../match/internal.ts';
import { Budget } from './budget.ts';
import { Examples } from './examples.ts';
import { commonInstances, FILLER, instancesOf } from './instances.ts';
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
  | { readonly outcome: 'fails'; readonly example: string };

export function proveClaim(
  rules: Rules,
  dialect: Dialect,
  { pattern, except, allowed }: Claim,
  budget = new Budget(),
): ClaimResult {
  const space = RuleSpace.of(rules);
  const examples = new Examples(dialect, () => space.patterns.concat(except).join(''));
  const exceptions = RuleSpace.ofPatterns(except);
  const isExcepted = (path: string) => exceptions.matchesAny(path, budget);
  const refutes = (path: string) =>
    space.decide(path, budget).allow !== allowed && !isExcepted(path);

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
    if (example !== undefined) return { outcome: 'fails', example };
    isInDoubt = true;
  }
  return { outcome: isInDoubt || budget.isSpent ? 'unknown' : 'holds' };
}

/** The line that blocks a pattern's URLs in general, or else the page that it names, if any does. */
export function lineBlocking(rules: Rules, pattern: string): number | undefined {
  return instancesOf(pattern)
    .flatMap((instance) =>
      instance.endsWith(FILLER) ? [instance, instance.slice(0, -1)] : instance,
    )
    .map((path) => rules.decide(path))
    .find(({ allow }) => !allow)?.line;
}
