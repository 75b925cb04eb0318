import { groupBy } from '../common/group-by.ts';
import { memoized, numbering } from '../common/memoized.ts';
import type { Agent } from '../crawlers/agent.ts';
import { MAIN_CRAWLERS } from '../crawlers/main-crawlers.ts';
import { type GroupContent, groupsFor, type ObeyedGroups, type Rules } from '../match/internal.ts';
import { parse, type Robots } from '../match/robots.ts';
import { audienceOf, possibleReadersOf, type Reader, readerOf } from './audience.ts';
import { Budget } from './budget.ts';
import { type Change, mergeChanges } from './changes.ts';
import { ruleCountOf } from './cohorts.ts';
import { Comparison, type Outcome } from './comparison.ts';
import { type RecordChange, recordChanges } from './record-changes.ts';

/** Of those that block, and again of those that allow. */
export const MAX_CHANGES = 5000;

// Compiling a rule takes about as long as this many steps of a proof.
const STEPS_TO_COMPILE_RULE = 10;

export interface DiffOptions {
  /** Default: every known crawler, and `*` and every name in either file, in every dialect. */
  readonly agents?: readonly Agent[] | undefined;
}

export interface Diff {
  /** `same` is a proof. `unknown` means that no difference was found, but none was ruled out. */
  readonly outcome: Outcome;
  /** Whether `changes` and `records` list every difference. */
  readonly complete: boolean;
  /** Worst first. */
  readonly changes: Change[];
  readonly records: RecordChange[];
}

/** Crawlers that read the same rules before a change, and the same rules after it. */
export interface ChangedCohort<Side = Rules> {
  readonly readers: [Reader, ...Reader[]];
  readonly before: Side;
  readonly after: Side;
}

/** A diff, and what it takes to try real URLs on the same files. */
export interface ComparedFiles {
  readonly diff: Diff;
  readonly files: readonly [before: Robots, after: Robots];
  /** The `keyOfChange` of each of the diff's changes. */
  readonly changeKeys: ReadonlyMap<Change, string>;
  /** The chosen crawlers, or else the main ones. A count is given for these even if it is 0. */
  readonly mainReaders: readonly Reader[];
  /** The cohorts for which a verdict may differ. If the proof was cut short, at least the main readers'. */
  cohortsToCount(): ChangedCohort[];
}

/**
 * Everything that a change to a file does, for all URLs at once.
 *
 * @example diff('User-agent: *\nDisallow: /a/', 'User-agent: *\nDisallow: /a').changes[0].example // '/a'
 */
export function diff(
  before: string | Uint8Array,
  after: string | Uint8Array,
  options: DiffOptions = {},
): Diff {
  return diffParsed(parse(before), parse(after), options).diff;
}

/** `diff` for files that are already parsed, and the one proof that two files mean the same. */
export function diffParsed(
  before: Robots,
  after: Robots,
  {
    agents = [],
    limit = MAX_CHANGES,
    budget = new Budget(),
  }: DiffOptions & { limit?: number; budget?: Budget } = {},
): ComparedFiles {
  const files = [before, after] as const;
  const newCohortsOf = changedCohortFinder(before, after);
  const readers = agents.length > 0 ? agents.map(readerOf) : audienceOf(files);
  let { records, isComplete } = recordChanges(...files, readers, budget);
  const named = newCohortsOf(readers);
  const compared = compareCohorts(named, budget, limit);
  const skipped = named.slice(compared.length);

  // Changes for crawlers that may not exist would only bury those for real ones.
  if (agents.length === 0 && compared.every(({ comparison }) => comparison.changes.length === 0)) {
    const possible = possibleReadersOf(files);
    if (records.length === 0) ({ records, isComplete } = recordChanges(...files, possible, budget));
    for (const each of compareCohorts(newCohortsOf(possible), budget, limit)) compared.push(each);
  }

  const found = compared.map(({ cohort, comparison }) => ({
    readers: cohort.readers,
    changes: comparison.changes,
  }));
  const { changes, changeKeys, isCut } = mergeChanges(found, limit);
  const complete =
    isComplete &&
    !isCut &&
    !budget.isSpent &&
    compared.every(({ comparison }) => comparison.isComplete);
  const isDifferent = changes.length > 0 || records.length > 0;
  const outcome = isDifferent ? 'different' : complete ? 'same' : 'unknown';
  const mainReaders =
    agents.length > 0 ? readers : readers.filter(({ name }) => MAIN_CRAWLERS.includes(name));
  const cohortsToCount = () => [
    ...compared
      .filter(({ comparison }) => !complete || comparison.changes.length > 0)
      .map(({ cohort }) => cohort),
    ...skipped
      .filter((cohort) => cohort.readers.some((reader) => mainReaders.includes(reader)))
      .map(compiled),
  ];
  return {
    diff: { outcome, complete, changes, records },
    files,
    changeKeys,
    mainReaders,
    cohortsToCount,
  };
}

function compiled({ readers, before, after }: ChangedCohort<ObeyedGroups>): ChangedCohort {
  return { readers, before: before.compile(), after: after.compile() };
}

/** Compiles each cohort's rules just before it compares them, and stops when the budget is spent. */
function compareCohorts(
  cohorts: readonly ChangedCohort<ObeyedGroups>[],
  budget: Budget,
  limit: number,
) {
  const compared: { cohort: ChangedCohort; comparison: Comparison }[] = [];
  for (const { readers, before, after } of cohorts) {
    if (!budget.spend((ruleCountOf(before) + ruleCountOf(after)) * STEPS_TO_COMPILE_RULE)) break;
    const cohort = compiled({ readers, before, after });
    const comparison = new Comparison(cohort.before, cohort.after, before.dialect, budget, limit);
    comparison.tryRulesAlone();
    compared.push({ cohort, comparison });
  }
  for (const { comparison } of compared) comparison.tryOverlaps();
  return compared;
}

/** Gives a function from readers to their cohorts whose rules differ, less those it gave before. */
function changedCohortFinder(old: Robots, current: Robots) {
  const numberOfText = numbering();
  const numberOf = memoized(({ text }: GroupContent) => numberOfText(text));
  const signatureOf = memoized((groups: ObeyedGroups) => groups.contents().map(numberOf).join());
  const idOf = numbering<ObeyedGroups>();
  const pairOf = ({ profile }: Reader) =>
    idOf(groupsFor(old, profile)) * 2 ** 26 + idOf(groupsFor(current, profile));
  const given = new Set<number>();
  return (all: readonly Reader[]): ChangedCohort<ObeyedGroups>[] =>
    [...groupBy(all, pairOf)].flatMap(([pair, readers]) => {
      if (given.has(pair)) return [];
      given.add(pair);
      const [{ profile }] = readers;
      const [before, after] = [groupsFor(old, profile), groupsFor(current, profile)];
      return signatureOf(before) === signatureOf(after) ? [] : { readers, before, after };
    });
}
