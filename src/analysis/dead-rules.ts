import type { Rules } from '../match/internal.ts';
import { END, matches } from '../match/pattern.ts';
import type { Budget } from './budget.ts';
import { commonInstances, instancesOf } from './instances.ts';
import { RuleSpace } from './rule-space.ts';

export interface DeadRule {
  /** In the rules' `RuleSpace`. */
  readonly rank: number;
  /**
   * `impossible`: no URL has its shape. `beaten`: `by` wins wherever it matches. `redundant`: it
   * wins some URLs, but without it they get the same verdict, in general from `by`.
   */
  readonly kind: 'impossible' | 'beaten' | 'redundant';
  /** A rank; the number of rules stands for "no rule". */
  readonly by: number;
}

/**
 * The rules that can go, all together, with no verdict changed. Each is proved dead with the earlier
 * ones gone, so of two twins only one is listed. If the budget is spent, there may be more.
 */
export function deadRules(rules: Rules, budget: Budget): DeadRule[] {
  const space = RuleSpace.of(rules);
  const isGone = new Uint8Array(rules.size + 1);
  const dead: DeadRule[] = [];

  /** The best rule that matches, of those that remain, from rank `from` down. */
  function bestFrom(from: number, path: string): number {
    const winner = space.winner(path, budget);
    if (winner >= from && !isGone[winner]) return winner;
    let best = rules.size;
    for (const ranks of space.candidatesFor(path + END, budget)) {
      for (const rank of ranks) {
        if (rank >= best || !budget.spend(1 + (path.length >> 5))) break;
        if (rank >= from && !isGone[rank] && matches(space.patternOf(rank), path)) best = rank;
      }
    }
    return best;
  }

  function deathOf(rank: number): DeadRule | undefined {
    const pattern = space.patternOf(rank);
    const allow = space.allows(rank);
    const general = instancesOf(pattern);
    if (general[0] === undefined) return { rank, kind: 'impossible', by: rules.size };
    const won = general.filter((path) => bestFrom(0, path) === rank);
    if (won.length === 0) return { rank, kind: 'beaten', by: bestFrom(0, general[0]) };

    const standIns = won.map((path) => bestFrom(rank + 1, path));
    if (standIns.some((standIn) => space.allows(standIn) !== allow)) return undefined;
    const by = Math.max(...standIns);
    for (const rival of space.overlapping(pattern, !allow, by, budget)) {
      if (rival < rank || isGone[rival]) continue;
      for (const path of commonInstances(pattern, space.patternOf(rival), budget)) {
        const isNeeded =
          space.allows(bestFrom(rank + 1, path)) !== allow && bestFrom(0, path) === rank;
        if (isNeeded) return undefined;
      }
    }
    return { rank, kind: 'redundant', by };
  }

  for (let rank = rules.size - 1; rank >= 0; rank--) {
    const death = space.ruleAt(rank).line > 0 ? deathOf(rank) : undefined;
    if (budget.isSpent) break;
    if (!death) continue;
    dead.push(death);
    isGone[rank] = 1;
  }
  return dead;
}
