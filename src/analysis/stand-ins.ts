import { memoized } from '../common/memoized.ts';
import { type Dialect, dialects } from '../crawlers/dialects.ts';
import { byPrecedence, compileRules, makeRule, rulesOnLines } from '../match/internal.ts';
import { patternOfText } from '../match/pattern.ts';
import type { Source } from '../syntax/source.ts';
import type { Budget } from './budget.ts';
import { RuleSpace } from './rule-space.ts';

// Bing orders and spells rules as Google does.
const DIALECTS = [dialects.google, dialects.yandex, dialects.rfc, dialects['first-match']];

/** The value of an Allow or Disallow, and its line. */
export interface PlacedValue {
  readonly value: string;
  readonly line: number;
}

/** Whether a rule can give way to a stand-in that has its verdict and matches all its URLs. */
export type StandInProof = (rule: PlacedValue, standIn: PlacedValue, budget: Budget) => boolean;

/**
 * `rivals` are the lines of the verdict opposite to `allow` that a crawler may read along with the
 * rule. The stand-in is safe if, in every dialect, it beats just the same rivals as the rule does.
 */
export function standInProof(
  source: Source,
  allow: boolean,
  rivals: readonly number[],
): StandInProof {
  if (rivals.length === 0) return () => true;
  const rivalsIn = memoized((dialect: Dialect) => {
    const ranked = rulesOnLines(source, rivals, dialect).sort(byPrecedence);
    return { ranked, space: RuleSpace.of(compileRules(ranked)) };
  });
  return (rule, standIn, budget) =>
    DIALECTS.every((dialect) => {
      const ruleOf = ({ value, line }: PlacedValue) =>
        makeRule(patternOfText(value, dialect), allow, line, undefined, dialect);
      const [before, after] = [ruleOf(rule), ruleOf(standIn)];
      const { ranked, space } = rivalsIn(dialect);
      for (const rank of space.overlapping(before.pattern, !allow, ranked.length - 1, budget)) {
        const rival = ranked[rank];
        if (rival && byPrecedence(before, rival) < 0 !== byPrecedence(after, rival) < 0)
          return false;
      }
      return !budget.isSpent;
    });
}
