import { groupBy } from '../common/group-by.ts';
import type { Dialect } from '../crawlers/dialects.ts';
import {
  agentLinesFor,
  byPrecedence,
  compileRules,
  type Rule,
  tokenFor,
} from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { audienceOf, type Reader, readerOf } from './audience.ts';
import { Budget } from './budget.ts';
import { cohortsOf } from './cohorts.ts';
import { Comparison, compareRules, type RuleChange } from './comparison.ts';

const RESERVE_STEPS = 2_000_000;

/** A group as its author means it. */
interface MeantGroup {
  readonly agents: readonly { readonly value: string }[];
}

/** Crawlers for which the file is not proved to do what its author means. */
export interface MisreadGroup<Group> {
  /** The first of them. */
  readonly reader: Reader;
  readonly meant: Group | undefined;
  /** From the rule meant to the rule read. Undefined if none was found, but none was ruled out. */
  readonly change: RuleChange | undefined;
  /** A User-agent line that they take for theirs, though it has another name. */
  readonly mistakenLine: number | undefined;
}

/** Proves, for all URLs, that each crawler reads the file as `groups` mean it, or says who does not. */
export function* misreadingsOf<Group extends MeantGroup>(
  robots: Robots,
  groups: readonly Group[],
  rulesMeant: (group: Group | undefined, dialect: Dialect) => Rule[],
): Generator<MisreadGroup<Group>> {
  const byName = new Map(
    groups.flatMap((group) =>
      group.agents.map(({ value }) => [value.toLowerCase(), group] as const),
    ),
  );
  const groupMeantFor = ({ profile }: Reader) =>
    byName.get(profile.lowerCaseChain.find((name) => byName.has(name)) ?? '');
  const [budget, reserve] = [new Budget(), new Budget(RESERVE_STEPS)];
  for (const [obeyed, readers] of cohortsOf(readersOf(robots, groups), robots)) {
    const { dialect } = obeyed;
    for (const [meant, [reader]] of groupBy(readers, groupMeantFor)) {
      const wanted = rulesMeant(meant, dialect);
      if (areInSameOrder(wanted, obeyed.read())) continue;
      const [intended, read] = [compileRules(wanted), obeyed.compile()];
      let comparison = compareRules(intended, read, dialect, { budget });
      if (comparison.outcome === 'unknown') {
        comparison = new Comparison(intended, read, dialect, reserve, 1);
        comparison.tryRuleByRule();
      }
      if (comparison.outcome === 'same') continue;
      const mistakenLine = mistakenLineOf(robots, reader);
      yield { reader, meant, change: comparison.changes[0], mistakenLine };
    }
  }
}

/** The known crawlers, and for each group one that takes the longest match and one the first. */
function readersOf(robots: Robots, groups: readonly MeantGroup[]): Reader[] {
  const names = groups.flatMap(({ agents }) => agents[0]?.value ?? []);
  const named = [
    ...names.map((name) => readerOf({ tokens: [name] })),
    ...names.map((name) => readerOf({ tokens: [name], dialect: 'first-match' })),
  ];
  // A name such as `Foo/1.0` is no crawler's token, so nobody reads the file under it.
  return audienceOf([]).concat(
    named.filter(({ name, profile }) => tokenFor(robots, profile) === name),
  );
}

/** The same rules in the same order need no proof, and no compiling. That is the usual case. */
function areInSameOrder(some: readonly Rule[], others: readonly Rule[]): boolean {
  if (some.length !== others.length) return false;
  const sorted = others.toSorted(byPrecedence);
  return some
    .toSorted(byPrecedence)
    .every(({ pattern, allow }, i) => pattern === sorted[i]?.pattern && allow === sorted[i]?.allow);
}

function mistakenLineOf(robots: Robots, { profile }: Reader): number | undefined {
  const token = tokenFor(robots, profile)?.toLowerCase();
  return agentLinesFor(robots, profile).find(({ value }) => value.toLowerCase() !== token)?.line;
}
