import { dialects } from '../../crawlers/dialects.ts';
import { hasGroupFor } from '../../match/internal.ts';
import { patternOfText } from '../../match/pattern.ts';
import type { Robots } from '../../match/robots.ts';
import { Budget } from '../budget.ts';
import { instancesOf } from '../instances.ts';
import { joinedPathsIn } from '../joined-paths.ts';
import { RuleSpace } from '../rule-space.ts';
import { ExpectationError, type Remark } from './mistakes.ts';

/**
 * A value that is a mistake, unless the tested file has the same name or joined path. Then it was
 * copied from the file, as stored expectations were, and they must still open.
 */
export type Doubt = { readonly remark: Remark } & (
  | { readonly name: string }
  | { readonly pattern: string }
);

/** Doubts about values that the file has too become warnings. It throws for the others. */
export function settleDoubts(doubts: readonly Doubt[], robots: Robots): Remark[] {
  if (doubts.length === 0) return [];
  const joinedRules = robots.groups
    .flatMap(({ rules }) => rules.map(({ pattern }) => pattern))
    .filter((pattern) => joinedPathsIn(pattern))
    .map((pattern) => patternOfText(pattern, dialects.rfc));
  const space = RuleSpace.ofPatterns(joinedRules);
  const isInFile = (doubt: Doubt) =>
    'name' in doubt
      ? hasGroupFor(robots, dialects.rfc, doubt.name)
      : instancesOf(doubt.pattern).some((path) => space.matchesAny(path, new Budget()));
  const mistakes = doubts.filter((doubt) => !isInFile(doubt)).map(({ remark }) => remark);
  if (mistakes.length > 0) throw new ExpectationError(mistakes);
  return doubts.map(({ remark }) => remark);
}
