import { groupBy } from '../common/group-by.ts';
import { memoized } from '../common/memoized.ts';
import type { DialectName } from '../crawlers/dialects.ts';
import { MAIN_CRAWLERS } from '../crawlers/main-crawlers.ts';
import type { CompiledRule } from '../match/internal.ts';
import { MAX_NAMES_LISTED, type Reader } from './audience.ts';
import type { RuleChange } from './comparison.ts';

export interface Decision {
  readonly allowed: boolean;
  /** The deciding line; absent if no rule matches. */
  readonly line?: number;
}

/** The URLs that one line decides before and another after, with opposite verdicts. */
export interface Change {
  /** The most important first. `*` is everyone else. */
  readonly agents: readonly string[];
  /**
   * Set if no crawler that has a name sees this change. Then each of `agents` is a token, and the
   * custom agent `{ tokens: [token], dialect }` sees it.
   */
  readonly dialect?: DialectName;
  /** One of those URLs, as a path. */
  readonly example: string;
  readonly before: Decision;
  readonly after: Decision;
}

export type RulePair = Pick<RuleChange, 'before' | 'after'>;

/** Yandex reads an empty `Disallow:` as a rule that allows, and others as none, to the same effect. */
const effectiveLine = ({ allow, written, line }: CompiledRule) =>
  allow && written === '' ? 0 : line;

/** Equal for the pairs of rules that make one change. */
export const keyOfChange = ({ before, after }: RulePair): string =>
  `${effectiveLine(before)} ${effectiveLine(after)} ${after.allow}`;

/** Of pairs with one key. An empty rule's line is given only if it decides in all of them. */
export function decisionsOf(pair: RulePair, alike: readonly RulePair[]) {
  const decisionOf = (side: keyof RulePair): Decision => {
    const { allow: allowed, line } = pair[side];
    const isShared = alike.every((other) => other[side].line === line);
    return line > 0 && isShared ? { allowed, line } : { allowed };
  };
  return { before: decisionOf('before'), after: decisionOf('after') };
}

const IMPORTANCE = {
  main: 0,
  everyoneElse: 100,
  search: 101,
  mainOfOthers: 200,
  known: 300,
  unknown: 301,
};

/** Lower is more important. */
function importanceOf({ name, profile: { crawler } }: Reader): number {
  if (name === '*') return IMPORTANCE.everyoneElse;
  if (!crawler || crawler.retired) return IMPORTANCE.unknown;
  const isForSearch = crawler.purposes.some((purpose) => purpose.endsWith('search'));
  const place = MAIN_CRAWLERS.indexOf(crawler.name);
  if (place >= 0) return place + (isForSearch ? IMPORTANCE.main : IMPORTANCE.mainOfOthers);
  return isForSearch ? IMPORTANCE.search : IMPORTANCE.known;
}

/** For `sort`: Googlebot first, and crawlers that may not exist last. */
export const byImportance = (a: Reader, b: Reader): number =>
  Number(a.dialect !== undefined) - Number(b.dialect !== undefined) ||
  importanceOf(a) - importanceOf(b);

/**
 * Joins the cohorts' changes where the example and both lines are the same. The order is: blocked for
 * a search crawler, then allowed for one, then the same for the others; and the broadest first.
 */
export function mergeChanges(
  found: readonly { readers: readonly Reader[]; changes: readonly RuleChange[] }[],
  limit: number,
): { changes: Change[]; changeKeys: Map<Change, string>; isCut: boolean } {
  const alike = groupBy(
    found.flatMap(({ readers, changes }, cohort) =>
      changes.map((change) => ({ change, cohort, dialect: readers[0]?.dialect })),
    ),
    ({ dialect, change }) => `${dialect} ${keyOfChange(change)} ${change.example}`,
  );

  // Thousands of changes share a few lists of agents.
  let audienceCount = 0;
  const audienceOf = memoized((cohorts: string) => {
    const readers = cohorts.split(',').flatMap((index) => found[Number(index)]?.readers ?? []);
    const importances = new Map(readers.map((reader) => [reader.name, importanceOf(reader)]));
    const sorted = [...importances].sort((a, b) => a[1] - b[1]);
    const agents = sorted.map(([name]) => name);
    return { agents, importance: sorted[0]?.[1] ?? 0, order: audienceCount++ };
  });
  const ranked = [...alike.values()].map((sharers) => {
    const { agents, importance, order } = audienceOf(sharers.map(({ cohort }) => cohort).join());
    const { dialect, change } = sharers[0];
    const { before, after } = decisionsOf(
      change,
      sharers.map((sharer) => sharer.change),
    );
    const severity = (importance > IMPORTANCE.search ? 2 : 0) + Number(after.allowed);
    const joined = { agents, ...(dialect && { dialect }), example: change.example, before, after };
    return { change: joined, key: keyOfChange(change), severity, importance, order };
  });
  ranked.sort(
    (a, b) =>
      a.severity - b.severity ||
      a.importance - b.importance ||
      a.change.example.length - b.change.example.length ||
      a.order - b.order,
  );

  const blocking = { changes: 0, names: 0 };
  const allowing = { changes: 0, names: 0 };
  const changes = ranked
    .map(({ change }) => change)
    .filter(({ agents, after }) => {
      const listed = after.allowed ? allowing : blocking;
      listed.names += agents.length;
      return ++listed.changes <= limit && listed.names <= MAX_NAMES_LISTED;
    });
  const changeKeys = new Map(ranked.map(({ change, key }) => [change, key]));
  return { changes, changeKeys, isCut: changes.length < ranked.length };
}
