import type { Rules } from '../match/internal.ts';
import { END, matches } from '../match/pattern.ts';
import type { Budget } from './budget.ts';
import { commonInstances, instancesOf } from './instances.ts';
import { RuleSpace } from './rule-space.ts';

/**
 * `impossible`: no URL has the rule's shape. `beaten`: another wins wherever it matches.
 * `redundant`: it wins some URLs, but without it they get the same verdict.
 */
export type WhyDead = 'impossible' | 'beaten' | 'redundant';

/**
 * By rank, the rules that can go, all together, with no verdict changed. Each is proved dead with the
 * earlier ones gone, so of two twins only one is listed. If the budget is spent, there may be more.
 */
export function deadRules(rules: Rules, budget: Budget): Map<number, WhyDead> {
  const space = RuleSpace.of(rules);
  const isGone = new Uint8Array(rules.size + 1);
  const dead = new Map<number, WhyDead>();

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

  function whyDead(rank: number): WhyDead | undefined {
    const pattern = space.patternOf(rank);
    const allow = space.allows(rank);
    const general = instancesOf(pattern);
    if (general.length === 0) return 'impossible';
    const won = general.filter((path) => bestFrom(0, path) === rank);
    if (won.length === 0) return 'beaten';

    const standIns = won.map((path) => bestFrom(rank + 1, path));
    if (standIns.some((standIn) => space.allows(standIn) !== allow)) return undefined;
    const worst = Math.max(...standIns);
    for (const rival of space.overlapping(pattern, !allow, worst, budget)) {
      if (rival < rank || isGone[rival]) continue;
      for (const path of commonInstances(pattern, space.patternOf(rival), budget)) {
        const isNeeded =
          space.allows(bestFrom(rank + 1, path)) !== allow && bestFrom(0, path) === rank;
        if (isNeeded) return undefined;
      }
    }
    return 'redundant';
  }

  for (let rank = rules.size - 1; rank >= 0; rank--) {
    const why = space.ruleAt(rank).line > 0 ? whyDead(rank) : undefined;
    if (budget.isSpent) break;
    if (!why) continue;
    dead.set(rank, why);
    isGone[rank] = 1;
  }
  return dead;
}
