import { type CompiledRule, compileRules, NO_RULE, type Rules } from '../match/internal.ts';
import { END } from '../match/pattern.ts';
import { type Budget, STEPS_TO_COMPILE_LINE } from './budget.ts';
import { instancesOf } from './instances.ts';
import { RuleSpace } from './rule-space.ts';

/** The rules that decide a pattern's most general instances. They match all of its URLs. */
const winnersOf = (space: RuleSpace, pattern: string, budget: Budget): CompiledRule[] =>
  instancesOf(pattern).map((path) => space.decide(path, budget));

/** The lines that lose all their URLs to a rule of the opposite verdict, each with that rule's line. */
export function overriddenLines(rules: Rules, budget: Budget): Map<number, number> {
  const overridden = new Map<number, number>();
  const space = RuleSpace.of(rules);
  for (const { pattern, allow, line } of rules.list()) {
    if (budget.isSpent) break;
    const winners = winnersOf(space, pattern, budget);
    if (winners[0] && winners.every((winner) => winner.allow !== allow && winner.line > 0)) {
      overridden.set(line, winners[0].line);
    }
  }
  return overridden;
}

/**
 * Each item whose URLs are all matched by an item with a shorter value, with the shortest such.
 * The values must be ones that every dialect spells alike.
 */
export function* coveredAmong<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
  budget: Budget,
): Generator<[covered: Item, cover: Item]> {
  if (items.length < 2 || !budget.spend(items.length * STEPS_TO_COMPILE_LINE)) return;
  const rules = items.map(textOf).map((text, place) => ({
    pattern: text.replace(/\$$/, END),
    priority: -text.length,
    allow: false,
    line: place,
    written: undefined,
  }));
  const space = RuleSpace.of(compileRules(rules));
  for (const { pattern, line: place } of rules) {
    if (budget.isSpent) return;
    const [winner = NO_RULE, other = winner] = winnersOf(space, pattern, budget);
    if (winner === NO_RULE || winner !== other) continue;
    const [item, cover] = [items[place], items[winner.line]];
    if (item && cover && item !== cover) yield [item, cover];
  }
}
