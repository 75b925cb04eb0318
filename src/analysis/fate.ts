import type { CompiledRule } from '../match/internal.ts';
import type { RulePair } from './changes.ts';
import type { ChangedCohort } from './diff.ts';

/** A URL's verdict turns for one cohort, from one deciding rule to another. */
export interface Turn extends RulePair {
  readonly cohort: ChangedCohort;
}

/**
 * All that a diff does to a URL. A million URLs have few fates, so whatever is counted or worded is
 * worked out for each fate. They form a tree, whose root is the fate of an unchanged URL.
 */
export class Fate {
  private readonly last: { readonly earlier: Fate; readonly turn: Turn } | undefined;
  /** The fates with one more turn, by its rule before and then its rule after. */
  private next: Map<CompiledRule, Map<CompiledRule, Fate[]>> | undefined;

  /** Every fate of the tree, in the order of their numbers. */
  readonly all: Fate[];
  readonly number: number;

  constructor(last?: Fate['last']) {
    this.last = last;
    this.all = last?.earlier.all ?? [];
    this.number = this.all.push(this) - 1;
  }

  get isChanged(): boolean {
    return this.last !== undefined;
  }

  get turns(): Turn[] {
    const turns: Turn[] = [];
    for (let step = this.last; step; step = step.earlier.last) turns.push(step.turn);
    return turns.reverse();
  }

  /** This fate with one more turn. The same turns always give the same object. */
  and(cohort: ChangedCohort, before: CompiledRule, after: CompiledRule): Fate {
    const known = this.next?.get(before)?.get(after) ?? [];
    for (const fate of known) if (fate.last?.turn.cohort === cohort) return fate;
    const fate = new Fate({ earlier: this, turn: { cohort, before, after } });
    this.next ??= new Map();
    this.next.set(before, (this.next.get(before) ?? new Map()).set(after, [...known, fate]));
    return fate;
  }
}
