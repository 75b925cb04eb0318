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

const decisionOf = ({ allow: allowed, line }: CompiledRule): Decision =>
  line > 0 ? { allowed, line } : { allowed };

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

/**
 * Joins the cohorts' changes where the example and both lines are the same. The order is: blocked for
 * a search crawler, then allowed for one, then the same for the others; and the broadest first.
 */
export function mergeChanges(
  found: readonly { readers: readonly Reader[]; changes: readonly RuleChange[] }[],
  limit: number,
): { changes: Change[]; isCut: boolean } {
  const merged = new Map<string, Omit<Change, 'agents'> & { cohorts: number[] }>();
  for (const [index, { readers, changes }] of found.entries()) {
    const dialect = readers[0]?.dialect;
    for (const change of changes) {
      const before = decisionOf(change.before);
      const after = decisionOf(change.after);
      const { example } = change;
      const key = `${dialect} ${before.line} ${after.line} ${after.allowed} ${example}`;
      const entry = merged.get(key) ?? {
        ...(dialect && { dialect }),
        example,
        before,
        after,
        cohorts: [],
      };
      entry.cohorts.push(index);
      merged.set(key, entry);
    }
  }

  // Thousands of changes share a few lists of agents.
  const audiences = new Map<string, { agents: string[]; importance: number; order: number }>();
  const ranked = [...merged.values()].map(({ cohorts, ...change }) => {
    const key = cohorts.join();
    let audience = audiences.get(key);
    if (!audience) {
      const readers = cohorts.flatMap((index) => found[index]?.readers ?? []);
      const importances = new Map(readers.map((reader) => [reader.name, importanceOf(reader)]));
      const sorted = [...importances].sort((a, b) => a[1] - b[1]);
      audience = {
        agents: sorted.map(([name]) => name),
        importance: sorted[0]?.[1] ?? 0,
        order: audiences.size,
      };
      audiences.set(key, audience);
    }
    const { agents, importance, order } = audience;
    const severity = (importance > IMPORTANCE.search ? 2 : 0) + Number(change.after.allowed);
    return { change: { agents, ...change }, severity, importance, order };
  });
  ranked.sort(
    (a, b) =>
      a.severity - b.severity ||
      a.importance - b.importance ||
      a.change.example.length - b.change.example.length ||
      a.order - b.order,
  );

  const [blocking, allowing] = [
    { changes: 0, names: 0 },
    { changes: 0, names: 0 },
  ];
  const changes = ranked
    .map(({ change }) => change)
    .filter(({ agents, after }) => {
      const listed = after.allowed ? allowing : blocking;
      listed.names += agents.length;
      return ++listed.changes <= limit && listed.names <= MAX_NAMES_LISTED;
    });
  return { changes, isCut: changes.length < ranked.length };
}
