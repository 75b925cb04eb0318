import { groupBy } from '../../common/group-by.ts';
import { memoized } from '../../common/memoized.ts';
import { type ObeyedGroups, tokenFor } from '../../match/internal.ts';
import type { RuleLine } from '../../match/policy.ts';
import { parse, type Robots } from '../../match/robots.ts';
import { originOf } from '../../match/url.ts';
import { MAX_NAMES_LISTED, type Reader } from '../audience.ts';
import { Budget } from '../budget.ts';
import type { ClaimResult } from '../claim.ts';
import { cohortsOf, ruleCountOf } from '../cohorts.ts';
import { otherContentIn } from '../other-content.ts';
import { settleDoubts } from './doubts.ts';
import type { Entry } from './entry.ts';
import { type Keys, type Remark, remarkAt } from './mistakes.ts';
import { MAX_COMPILED_RULES, proverFor } from './prover.ts';
import { type Item, readExpectations } from './read.ts';
import type { Expectation } from './shape.ts';

export interface ExpectationOptions {
  /** The site that full URLs must belong to. */
  readonly site?: string | undefined;
}

/** An entry that is not proved for these crawlers. */
export interface Failure {
  readonly outcome: 'fail' | 'unknown';
  readonly keys: Keys;
  readonly entry: string;
  readonly expected: 'allowed' | 'blocked';
  readonly agents: string[];
  /** How many more fail alike, in a report that has already listed millions of names. */
  readonly moreAgents?: number;
  /** A path that gets the other verdict. */
  readonly example?: string;
  /** The line that decides the example, if one does. */
  readonly rule?: RuleLine;
}

export interface ExpectationReport {
  /** `unknown` has no failure, but is not proved. */
  readonly outcome: 'pass' | 'fail' | 'unknown';
  /** Why this is no robots.txt file at all, as in "is an HTML page". Then no entry is tried. */
  readonly problem?: string;
  readonly entries: number;
  /** How many entries are proved for all of their crawlers. */
  readonly passed: number;
  readonly failures: Failure[];
  readonly warnings: Remark[];
}

/** Proves that a file does what is expected of it. Throws an `ExpectationError` for a faulty list. */
export function checkExpectations(
  input: string | Uint8Array,
  expectations: readonly Expectation[] | { version: 1; expectations: readonly Expectation[] },
  { site }: ExpectationOptions = {},
): ExpectationReport {
  const origins = site ? [originOf(site)] : [];
  return checkItems(parse(input), readExpectations(expectations, origins));
}

/** Throws an `ExpectationError` for a value that looks like a mistake and is not in the file either. */
export function checkItems(
  robots: Robots,
  items: readonly Item[],
  problem = otherContentIn(robots),
): ExpectationReport {
  const entries = items.reduce((sum, item) => sum + item.allowed.length + item.blocked.length, 0);
  if (problem) return { outcome: 'fail', problem, entries, passed: 0, failures: [], warnings: [] };
  const doubts = settleDoubts(
    items.flatMap((item) => item.doubts),
    robots,
  );
  const proversOf = proverFinder(robots);
  const byEntry = items.flatMap((item) => failuresOf(robots, item, proversOf(item)));
  const failures = withinNameLimit(byEntry.flat());
  const hasFailed = failures.some(({ outcome }) => outcome === 'fail');
  return {
    outcome: hasFailed ? 'fail' : failures.length > 0 ? 'unknown' : 'pass',
    entries,
    passed: byEntry.filter(({ length }) => length === 0).length,
    failures,
    warnings: doubts.concat(items.flatMap((item) => unknownAgentWarnings(item, robots))),
  };
}

interface CohortProver {
  readonly readers: readonly [Reader, ...Reader[]];
  readonly prove: (entry: Entry, allowed: boolean) => ClaimResult;
}

/** Gives a function from an item to a prover for each of its cohorts. All items share its limits. */
function proverFinder(robots: Robots): (item: Item) => CohortProver[] {
  const [reserve, room] = [new Budget(), new Budget(MAX_COMPILED_RULES)];
  const isAffordable = memoized((groups: ObeyedGroups) => room.spend(ruleCountOf(groups)));
  return ({ readers, except }) => {
    const provers: CohortProver[] = [];
    const unproved: Reader[][] = [];
    for (const [groups, alike] of cohortsOf(readers, robots)) {
      if (!isAffordable(groups)) unproved.push(alike);
      else provers.push({ readers: alike, prove: proverFor(groups, except, reserve) });
    }
    const [first, ...others] = unproved.flat();
    if (first) provers.push({ readers: [first, ...others], prove: () => ({ outcome: 'unknown' }) });
    return provers;
  };
}

/** For each entry, its failures, with the crawlers that fail alike together. */
function failuresOf(robots: Robots, item: Item, cohorts: readonly CohortProver[]): Failure[][] {
  // Thousands of entries may fail for the same thousands of crawlers, so they share one list.
  const namesOf = memoized((indexes: string) =>
    indexes
      .split(',')
      .flatMap((index) => cohorts[Number(index)]?.readers.map(({ name }) => name) ?? []),
  );
  return (['allowed', 'blocked'] as const).flatMap((expected) =>
    item[expected].map((entry) => {
      const unproved = cohorts.flatMap(({ readers, prove }, index) => {
        const result = prove(entry, expected === 'allowed');
        if (result.outcome === 'holds') return [];
        const example = result.outcome === 'fails' ? result.example : undefined;
        return [{ index, example, rule: example && robots.explain(example, readers[0].name).rule }];
      });
      const alike = groupBy(unproved, ({ example, rule }) => JSON.stringify([example, rule]));
      return [...alike.values()].map((sharers): Failure => {
        const [{ example, rule }] = sharers;
        return {
          outcome: example ? 'fail' : 'unknown',
          keys: entry.keys,
          entry: entry.text,
          expected,
          agents: namesOf(sharers.map(({ index }) => index).join()),
          ...(example && { example }),
          ...(rule && { rule }),
        };
      });
    }),
  );
}

const NAMES_KEPT = 10;

function withinNameLimit(failures: readonly Failure[]): Failure[] {
  const room = new Budget(MAX_NAMES_LISTED);
  return failures.map((failure) => {
    const { agents } = failure;
    if (room.spend(agents.length) || agents.length <= NAMES_KEPT) return failure;
    return {
      ...failure,
      agents: agents.slice(0, NAMES_KEPT),
      moreAgents: agents.length - NAMES_KEPT,
    };
  });
}

function unknownAgentWarnings({ readers, keys }: Item, robots: Robots): Remark[] {
  return readers
    .filter(({ profile }) => profile.unknownName && (tokenFor(robots, profile) ?? '*') === '*')
    .map(({ name }) => remarkAt([...keys, 'agents'], 'tested-as-any', { name }));
}
