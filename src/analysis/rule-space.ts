import { groupBy } from '../common/group-by.ts';
import { memoized } from '../common/memoized.ts';
import {
  type CompiledRule,
  compileRules,
  NO_RULE,
  ROBOTS_TXT_RULE,
  type Rules,
} from '../match/internal.ts';
import { headOf, literalsOf } from '../match/pattern.ts';
import type { Budget } from './budget.ts';
import { overlap } from './instances.ts';

/** The rules of one verdict, by head. */
class Heads {
  private readonly ranksOf: Map<string, number[]>;
  private readonly sorted: string[];
  private readonly lengths: number[];

  constructor(patterns: readonly string[], ranks: readonly number[]) {
    this.ranksOf = groupBy(ranks, (rank) => headOf(patterns[rank] ?? ''));
    this.sorted = [...this.ranksOf.keys()].sort();
    this.lengths = [...new Set(this.sorted.map(({ length }) => length))].sort((a, b) => a - b);
  }

  /** The lists of ranks, each in order, whose head is a start of `text` or all of it. */
  starting(text: string, budget: Budget): number[][] {
    const lists: number[][] = [];
    for (const length of this.lengths) {
      if (length > text.length) break;
      budget.spend(1 + (length >> 5));
      const ranks = this.ranksOf.get(text.slice(0, length));
      if (ranks) lists.push(ranks);
    }
    return lists;
  }

  /** The lists of ranks whose head is longer than `head` and starts with it. */
  *extending(head: string): Generator<number[]> {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.sorted[middle] ?? '') <= head) low = middle + 1;
      else high = middle;
    }
    for (let next = this.sorted[low]; next?.startsWith(head); next = this.sorted[++low]) {
      yield this.ranksOf.get(next) ?? [];
    }
  }
}

/** What one verdict can cost: a path meets only the tails whose heads it starts with. */
function stepsToTryTails(patterns: readonly string[]): number {
  const literalsAt = new Map<string, number>();
  let total = 0;
  for (const pattern of patterns) {
    const head = headOf(pattern);
    const { length } = literalsOf(pattern, head.length);
    if (length > 0) literalsAt.set(head, (literalsAt.get(head) ?? 0) + length);
    total += length;
  }
  let most = 0;
  const above: { head: string; literals: number }[] = [];
  for (const head of [...literalsAt.keys()].sort()) {
    while (!head.startsWith(above.at(-1)?.head ?? '')) above.pop();
    const literals = (above.at(-1)?.literals ?? 0) + (literalsAt.get(head) ?? 0);
    above.push({ head, literals });
    most = Math.max(most, literals);
  }
  // A sweep also glances at the tails under other heads.
  return (most >> 2) + (total >> 7);
}

/** Drops the wildcards that change nothing, so that `/a*` and `/a*$` both become `/a`. */
function withoutNeedlessWildcards(pattern: string): string {
  if (!pattern.includes('*')) return pattern;
  const tidy = pattern.replace(/\*{2,}/g, '*').replace(/\*\n?$/, '');
  return tidy === '' ? '/' : tidy;
}

const spaces = new WeakMap<Rules | readonly string[], RuleSpace>();

/**
 * A list of rules, ready for questions about all URLs. Here a rule is known by its rank: 0 beats all
 * others. "No rule matches" is one more rule, an Allow of everything, whose rank is `rules.size`.
 */
export class RuleSpace {
  readonly rules: Rules;
  /** By rank. */
  readonly patterns: readonly string[];
  private readonly ranked: readonly CompiledRule[];
  private ranks: Map<CompiledRule, number> | undefined;
  private readonly stepsToTryTails: number;
  private readonly headsOf = memoized((allow: boolean) => {
    const ranks = [...this.patterns.keys()].filter((rank) => this.allows(rank) === allow);
    return new Heads(this.patterns, ranks);
  });
  private keys: string[] | undefined;
  private ranksByRule: Map<string, number> | undefined;

  static of(rules: Rules): RuleSpace {
    const space = spaces.get(rules) ?? new RuleSpace(rules);
    spaces.set(rules, space);
    return space;
  }

  /** Bare patterns, such as thousands of exceptions, indexed as if each were an Allow. */
  static ofPatterns(patterns: readonly string[]): RuleSpace {
    const asRule = (pattern: string) => ({ ...ROBOTS_TXT_RULE, pattern });
    const space = spaces.get(patterns) ?? new RuleSpace(compileRules(patterns.map(asRule)));
    spaces.set(patterns, space);
    return space;
  }

  private constructor(rules: Rules) {
    this.rules = rules;
    this.ranked = rules.list().concat(NO_RULE);
    this.patterns = this.ranked.map(({ pattern }) => pattern);
    this.stepsToTryTails = stepsToTryTails(this.patterns);
  }

  ruleAt(rank: number): CompiledRule {
    return this.ranked[rank] ?? NO_RULE;
  }

  allows(rank: number): boolean {
    return this.ruleAt(rank).allow;
  }

  patternOf(rank: number): string {
    return this.patterns[rank] ?? '/';
  }

  decide(path: string, budget: Budget): CompiledRule {
    budget.spend(1 + (path.length >> 2) + this.stepsToTryTails);
    return this.rules.decide(path);
  }

  /** The rank of the rule that decides the path. */
  winner(path: string, budget: Budget): number {
    this.ranks ??= new Map(this.ranked.map((rule, rank) => [rule, rank]));
    return this.ranks.get(this.decide(path, budget)) ?? this.rules.size;
  }

  matchesAny(path: string, budget: Budget): boolean {
    return this.decide(path, budget) !== NO_RULE;
  }

  /** Whether one of the bare patterns, `ignored` aside, shares a URL with `pattern`. */
  overlapsAny(pattern: string, budget: Budget, ignored?: ReadonlySet<string>): boolean {
    for (const rank of this.overlapping(pattern, true, this.rules.size - 1, budget)) {
      const other = this.patternOf(rank);
      if (!ignored?.has(other) && overlap(pattern, other, budget)) return true;
    }
    return false;
  }

  /** The best rank here of a rule of another list, if this has one of the same verdict and URLs. */
  rankOf(other: RuleSpace, rank: number): number | undefined {
    if (rank === other.rules.size) return this.rules.size;
    if (!this.ranksByRule) {
      this.ranksByRule = new Map();
      for (let own = this.rules.size - 1; own >= 0; own--)
        this.ranksByRule.set(this.keyOf(own), own);
    }
    return this.ranksByRule.get(other.keyOf(rank));
  }

  /** The rules of one verdict, up to rank `worst`, whose heads let them share a URL with `pattern`. */
  *overlapping(pattern: string, allow: boolean, worst: number, budget: Budget): Generator<number> {
    const heads = this.headsOf(allow);
    const head = headOf(pattern);
    for (const lists of [heads.starting(head, budget), heads.extending(head)]) {
      for (const ranks of lists) {
        for (const rank of ranks) {
          if (!budget.spend(1)) return;
          if (rank > worst) break;
          yield rank;
        }
      }
    }
  }

  /** The ranks whose heads match `path`, which ends in `END`. Each list is in order. */
  candidatesFor(path: string, budget: Budget): number[][] {
    return [true, false].flatMap((allow) => this.headsOf(allow).starting(path, budget));
  }

  private keyOf(rank: number): string {
    this.keys ??= this.patterns.map(
      (pattern, each) => (this.allows(each) ? '+' : '-') + withoutNeedlessWildcards(pattern),
    );
    return this.keys[rank] ?? '';
  }
}
