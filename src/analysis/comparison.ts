import type { Dialect } from '../crawlers/dialects.ts';
import type { CompiledRule, Rules } from '../match/internal.ts';
import { Budget } from './budget.ts';
import { Examples } from './examples.ts';
import { commonInstances, instancesOf } from './instances.ts';
import { RuleSpace } from './rule-space.ts';

export type Outcome = 'same' | 'different' | 'unknown';

/** The URLs that one rule decides before and another after, with opposite verdicts. */
export interface RuleChange {
  /** A path that the matcher has confirmed. */
  readonly example: string;
  readonly before: CompiledRule;
  readonly after: CompiledRule;
}

/** A rule that only one list has, or that has moved, with the list that it is in and the other. */
interface ChangedRule {
  readonly rank: number;
  readonly own: RuleSpace;
  readonly other: RuleSpace;
  /** Of the other list's rules, none ranked below this can decide any of the rule's URLs. */
  worstRival: number;
}

/**
 * Finds the URLs on which two lists of rules disagree. Some rule wins each side of such a URL, and
 * one of the two must have changed; so it tries each changed rule alone, then with each rival.
 * The two steps are apart so that, among many comparisons, a costly one cannot starve the others.
 */
export class Comparison {
  readonly changes: RuleChange[] = [];
  private readonly before: RuleSpace;
  private readonly after: RuleSpace;
  private readonly budget: Budget;
  private readonly limit: number;
  private readonly examples: Examples;
  private changed: ChangedRule[];
  /** For each pair of winners that an instance showed, whether it has an example. */
  private readonly isConfirmed = new Map<number, boolean>();
  /** How many changes block, and how many allow. */
  private readonly counts: [number, number] = [0, 0];
  private wasCutShort = false;

  /** It lists up to `limit` changes that block, and as many that allow. */
  constructor(before: Rules, after: Rules, dialect: Dialect, budget: Budget, limit: number) {
    this.before = RuleSpace.of(before);
    this.after = RuleSpace.of(after);
    this.budget = budget;
    this.limit = limit;
    this.examples = new Examples(dialect, () =>
      [this.before, this.after].flatMap((side) => side.patterns).join(''),
    );
    budget.spend(before.size + after.size);
    this.changed = [
      ...changedRules(this.before, this.after, true),
      ...changedRules(this.after, this.before, false),
    ];
    // The broadest first, since those are the changes to keep if the list has to be cut.
    this.changed.sort((a, b) => a.own.patternOf(a.rank).length - b.own.patternOf(b.rank).length);
  }

  get outcome(): Outcome {
    if (this.changes.length > 0) return 'different';
    return this.isComplete ? 'same' : 'unknown';
  }

  /** Whether `changes` covers every URL whose verdict differs. */
  get isComplete(): boolean {
    return !this.wasCutShort && ![...this.isConfirmed.values()].includes(false);
  }

  tryRulesAlone(): void {
    this.changed = this.changed.filter((rule) => {
      if (!this.isWanted(rule)) return false;
      const { rank, own, other } = rule;
      // A rule that loses its own most general instances loses every URL.
      const won = instancesOf(own.patternOf(rank)).filter(
        (path) => own.winner(path, this.budget) === rank,
      );
      for (const instance of won) {
        rule.worstRival = Math.max(rule.worstRival, other.winner(instance, this.budget));
        this.judge(instance);
      }
      return won.length > 0;
    });
  }

  tryOverlaps(): void {
    for (const rule of this.changed) {
      if (!this.isWanted(rule)) continue;
      const { rank, own, other, worstRival } = rule;
      const pattern = own.patternOf(rank);
      const rankInOther = other.rankOf(own, rank) ?? Number.POSITIVE_INFINITY;
      for (const rival of other.overlapping(pattern, !own.allows(rank), worstRival, this.budget)) {
        // Where either list has both rules, the one that loses there cannot be its winner.
        const rivalInOwn = own.rankOf(other, rival) ?? Number.POSITIVE_INFINITY;
        if (rivalInOwn < rank || rankInOther < rival) continue;
        const key = own === this.before ? this.keyOf(rank, rival) : this.keyOf(rival, rank);
        if (this.isConfirmed.get(key)) continue;
        for (const instance of commonInstances(pattern, other.patternOf(rival), this.budget)) {
          this.judge(instance);
          if (this.isConfirmed.get(key)) break;
        }
        if (!this.isWanted(rule)) break;
      }
      this.wasCutShort ||= this.budget.isSpent;
    }
  }

  /** Both steps for each rule, up to the first change: for lists too long to finish either step. */
  tryRuleByRule(): void {
    for (const rule of this.changed) {
      this.wasCutShort ||= this.changes.length > 0;
      if (this.wasCutShort) return;
      this.changed = [rule];
      this.tryRulesAlone();
      this.tryOverlaps();
    }
  }

  /** Whether there is still the budget, and the room, for the changes that this rule can make. */
  private isWanted({ rank, own }: ChangedRule): boolean {
    const endsAllowed = own.allows(rank) === (own === this.after);
    const isWanted = !this.budget.isSpent && this.counts[endsAllowed ? 1 : 0] < this.limit;
    this.wasCutShort ||= !isWanted;
    return isWanted;
  }

  private judge(instance: string): void {
    const { budget } = this;
    const before = this.before.winner(instance, budget);
    const after = this.after.winner(instance, budget);
    const endsAllowed = this.after.allows(after);
    const key = this.keyOf(before, after);
    if (this.before.allows(before) === endsAllowed || this.isConfirmed.get(key)) return;
    const example = this.examples.find(instance, (path) => {
      return (
        this.before.winner(path, budget) === before && this.after.winner(path, budget) === after
      );
    });
    budget.spend(instance.length);
    this.isConfirmed.set(key, example !== undefined);
    if (example === undefined) return;
    this.changes.push({
      example,
      before: this.before.ruleAt(before),
      after: this.after.ruleAt(after),
    });
    this.counts[endsAllowed ? 1 : 0]++;
  }

  private keyOf(before: number, after: number): number {
    return before * this.after.patterns.length + after;
  }
}

/** Runs a comparison to its end. With the default limit it stops at a change in each direction. */
export function compareRules(
  before: Rules,
  after: Rules,
  dialect: Dialect,
  { budget = new Budget(), limit = 1 } = {},
): Comparison {
  const comparison = new Comparison(before, after, dialect, budget, limit);
  comparison.tryRulesAlone();
  comparison.tryOverlaps();
  return comparison;
}

/**
 * The rules of `own` that `other` lacks. With `withOvertaken`, also each rule that has fallen behind
 * one that it used to beat: of two rules that swap places, that is the earlier winner.
 */
function changedRules(own: RuleSpace, other: RuleSpace, withOvertaken: boolean): ChangedRule[] {
  const changed: ChangedRule[] = [];
  // For each verdict, the best place in `other` of the rules that rank lower in `own`.
  const bestOfLower = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let rank = own.rules.size - 1; rank >= 0; rank--) {
    if (own.rankOf(own, rank) !== rank) continue;
    const place = other.rankOf(own, rank);
    const verdict = Number(own.allows(rank));
    const isOvertaken = withOvertaken && (bestOfLower[1 - verdict] ?? 0) < (place ?? 0);
    if (place === undefined || isOvertaken) changed.push({ rank, own, other, worstRival: 0 });
    if (place !== undefined) bestOfLower[verdict] = Math.min(bestOfLower[verdict] ?? 0, place);
  }
  return changed;
}
