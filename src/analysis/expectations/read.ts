import type { Dialect } from '../../crawlers/dialects.ts';
import { isMisfit } from '../../match/pattern.ts';
import type { Reader } from '../audience.ts';
import { Budget } from '../budget.ts';
import { instancesOf } from '../instances.ts';
import { RuleSpace } from '../rule-space.ts';
import { readersOf } from './agents.ts';
import type { Doubt } from './doubts.ts';
import { type Entry, entryOf, patternsOf } from './entry.ts';
import { ExpectationError, type Keys, mapAll, refuse, type Value } from './mistakes.ts';
import { type AgentValue, type EntryValue, listIn, valuesIn } from './shape.ts';

/** An expectation that has been read, and has no mistake. */
export interface Item {
  readonly keys: Keys;
  readonly readers: readonly Reader[];
  readonly allowed: readonly Entry[];
  readonly blocked: readonly Entry[];
  readonly except: readonly Entry[];
  readonly doubts: readonly Doubt[];
}

/** `sites` are the origins that a full URL may have; with none, the first such URL decides. */
export function readExpectations(data: unknown, sites: readonly string[]): Item[] {
  const { value: list, keys } = listIn(data);
  const budget = new Budget();
  const items = mapAll(list, (value, index) => itemOf({ value, keys: [...keys, index] }, budget));
  const urls = items
    .flatMap((item) => [...item.allowed, ...item.blocked, ...item.except])
    .filter(({ origin }) => origin);
  const origins = sites.length > 0 ? sites : [urls[0]?.origin ?? ''];
  mapAll(urls, ({ origin = '', text, keys }) => {
    if (!origins.includes(origin)) refuse(keys, 'other-site', { text, origins });
  });
  return items;
}

function itemOf(expectation: Value<unknown>, budget: Budget): Item {
  const { keys } = expectation;
  const values = valuesIn(expectation);
  const doubts: Doubt[] = [];
  const readers = readersWithout(values.agents, values.exceptAgents, doubts);
  if (readers.length === 0) refuse(keys, 'no-agents');
  const [allowed = [], blocked = [], except = []] = mapAll(
    ['allowed', 'blocked', 'except'] as const,
    (key) => mapAll(values[key], key === 'blocked' ? blockedEntryOf : entryOf),
  );
  if (allowed.length + blocked.length === 0) refuse(keys, 'no-entries');
  const wildcards = [...allowed, ...blocked].filter(({ path }) => path === undefined);
  // Entries mean the same in all dialects that treat escapes alike.
  const byEscapes = new Map(
    readers.map(({ profile: { dialect } }) => [dialect.unifiesEscapes, dialect]),
  );
  const dialects = [...byEscapes.values()];
  mapAll(wildcards, (entry) => checkCoversUrls(entry, dialects));
  if (except.length > 0) checkExceptions(wildcards, except, dialects, budget);
  for (const { doubt } of [...allowed, ...blocked, ...except]) if (doubt) doubts.push(doubt);
  return { keys, readers, allowed, blocked, except, doubts };
}

function readersWithout(
  agents: readonly Value<AgentValue>[],
  exceptions: readonly Value<AgentValue>[],
  doubts: Doubt[],
): Reader[] {
  const readers = readersOf(agents, doubts);
  const included = new Set(readers.map(({ name }) => name));
  // Who falls back to a group changes with the registry, which must not make a stored list faulty.
  const isOpenEnded = agents.some(
    ({ value }) => typeof value !== 'string' && 'fallsBackTo' in value,
  );
  const leftOut = new Set(
    mapAll(exceptions, (exception) => {
      const names = readersOf([exception], []).map(({ name }) => name);
      if (isOpenEnded || names.some((name) => included.has(name))) return names;
      return refuse(exception.keys, 'needless-agent-exception');
    }).flat(),
  );
  return readers.filter(({ name }) => !leftOut.has(name));
}

function checkCoversUrls(entry: Entry, dialects: readonly Dialect[]): void {
  const coversUrls = (pattern: string) => !isMisfit(pattern) && instancesOf(pattern).length > 0;
  if (dialects.every((dialect) => patternsOf(entry, dialect).some(coversUrls))) return;
  refuse(entry.keys, 'matches-no-url', { text: entry.text });
}

/** Whoever is used to Disallow reads `/admin/` as the whole folder, and would be falsely reassured. */
function blockedEntryOf(value: Value<EntryValue>): Entry {
  const entry = entryOf(value);
  const { path, text, keys } = entry;
  if (!path?.endsWith('/') || path.includes('?') || text.endsWith('$')) return entry;
  if (entry.doubt) throw new ExpectationError([entry.doubt.remark]);
  return refuse(keys, 'ambiguous-folder', { text, folder: text.endsWith('/') ? text : path });
}

function checkExceptions(
  wildcards: readonly Entry[],
  except: readonly Entry[],
  dialects: readonly Dialect[],
  budget: Budget,
): void {
  const spaceOf = (dialect: Dialect, entries: readonly Entry[]) =>
    RuleSpace.ofPatterns(entries.flatMap((entry) => patternsOf(entry, dialect)));
  const views = dialects.map((dialect) => {
    return { dialect, covered: spaceOf(dialect, wildcards), excepted: spaceOf(dialect, except) };
  });
  const checkBudget = ({ keys }: Entry) => {
    if (budget.isSpent) refuse(keys, 'too-many-exceptions');
  };

  mapAll(wildcards, (entry) => {
    checkBudget(entry);
    const isAllExcepted = views.some(({ dialect, excepted }) =>
      patternsOf(entry, dialect)
        .flatMap(instancesOf)
        .every((path) => excepted.matchesAny(path, budget)),
    );
    if (isAllExcepted) refuse(entry.keys, 'all-excepted', { text: entry.text });
  });
  mapAll(except, (entry) => {
    const applies = views.some(({ dialect, covered }) =>
      patternsOf(entry, dialect).some((own) => covered.overlapsAny(own, budget)),
    );
    if (applies) return;
    checkBudget(entry);
    refuse(entry.keys, 'needless-exception', { text: entry.text });
  });
}
