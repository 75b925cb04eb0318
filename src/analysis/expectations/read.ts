import { isMapping } from '../../common/is-mapping.ts';
import type { Dialect } from '../../crawlers/dialects.ts';
import { editDistance } from '../../crawlers/spelling.ts';
import { headOf, matches } from '../../match/pattern.ts';
import type { Reader } from '../audience.ts';
import { Budget } from '../budget.ts';
import { commonInstances, instancesOf } from '../instances.ts';
import { readersOf } from './agents.ts';
import { type Entry, entryOf, patternsOf } from './entry.ts';
import { type Keys, mapAll, quoted, refuse, type Value } from './mistakes.ts';

type OneOrMore<Item> = Item | readonly Item[];

/** One item of the stored list. docs/ci.md defines the format; a later release must still read it. */
export interface Expectation {
  /** Names, purposes or `*`. A `token` is a name that is taken as written. */
  readonly agents: OneOrMore<string | { readonly token: string }>;
  readonly exceptAgents?: OneOrMore<string | { readonly token: string }>;
  readonly allowed?: OneOrMore<string>;
  readonly blocked?: OneOrMore<string>;
  readonly except?: OneOrMore<string>;
}

/** An expectation that has been found to say something. */
export interface Item {
  readonly keys: Keys;
  readonly readers: readonly Reader[];
  readonly allowed: readonly Entry[];
  readonly blocked: readonly Entry[];
  readonly except: readonly Entry[];
}

const VERSION = 1;
const ITEM_KEYS = ['agents', 'exceptAgents', 'allowed', 'blocked', 'except'];
const SYNONYMS = new Map([
  ['useragent', 'agents'],
  ['user-agent', 'agents'],
  ['disallow', 'blocked'],
  ['disallowed', 'blocked'],
]);

/** The origins that a full URL may have; with none, the first such URL decides. */
export interface Sites {
  readonly origins: readonly string[];
  /** Ends the refusal of a URL on another site. */
  readonly note?: string | undefined;
}

export function readExpectations(data: unknown, { origins, note }: Sites): Item[] {
  const { value: list, keys } = unwrapped(data);
  if (!Array.isArray(list) || list.length === 0) {
    refuse(keys, 'Expected a list of expectations, each starting with "- agents:".');
  }
  const budget = new Budget();
  const items = mapAll(list, (value, index) => itemOf({ value, keys: [...keys, index] }, budget));
  const urls = items
    .flatMap((item) => [...item.allowed, ...item.blocked, ...item.except])
    .filter(({ origin }) => origin);
  const known: readonly unknown[] = origins.length > 0 ? origins : [urls[0]?.origin];
  mapAll(urls, ({ origin, text, keys: place }) => {
    if (known.includes(origin)) return;
    const problem = `${quoted(text)} is not on ${known.join(' or ')}, and a file covers one scheme, host and port.`;
    refuse(place, note ? `${problem} ${note}` : problem);
  });
  return items;
}

/** A bare list is version 1, for good. */
function unwrapped(data: unknown): Value {
  if (!isMapping(data) || !('version' in data || 'expectations' in data))
    return { value: data, keys: [] };
  if (data.version !== VERSION) {
    const isLater = typeof data.version === 'number' && data.version > VERSION;
    refuse(
      ['version'],
      isLater
        ? `Version ${data.version} needs a later robotskit.`
        : `"version" must be ${VERSION}.`,
    );
  }
  checkKeys(data, [], ['version', 'expectations']);
  return { value: data.expectations, keys: ['expectations'] };
}

function checkKeys(mapping: object, keys: Keys, known: readonly string[]): void {
  mapAll(Object.keys(mapping), (key) => {
    if (known.includes(key)) return;
    const typed = key.toLowerCase().slice(0, 40);
    const meant = known.find(
      (each) => each === SYNONYMS.get(typed) || editDistance(typed, each.toLowerCase()) <= 2,
    );
    const hint = meant ? `; did you mean ${meant}?` : `. Choose from: ${known.join(', ')}.`;
    refuse([...keys, key], `${quoted(key)} is not a key${hint}`);
  });
}

export function itemOf({ value: item, keys }: Value, budget: Budget): Item {
  if (!isMapping(item)) refuse(keys, 'An expectation has "agents", and "allowed" or "blocked".');
  checkKeys(item, keys, ITEM_KEYS);
  const valuesOf = (key: string): Value[] => {
    const value = item[key];
    if (value === undefined) return [];
    if (value === null || (Array.isArray(value) && value.length === 0))
      refuse([...keys, key], `"${key}" is empty.`);
    if (!Array.isArray(value)) return [{ value, keys: [...keys, key] }];
    return value.map((each, index) => ({ value: each, keys: [...keys, key, index] }));
  };
  const readers = readersLess(valuesOf('agents'), valuesOf('exceptAgents'));
  if (readers.length === 0)
    refuse(keys, 'This is about no crawler. Give it "agents", such as Googlebot, search or "*".');
  const [allowed = [], blocked = [], except = []] = mapAll(
    ['allowed', 'blocked', 'except'],
    (key) => mapAll(valuesOf(key), key === 'blocked' ? blockedEntryOf : entryOf),
  );
  if (allowed.length + blocked.length === 0)
    refuse(keys, 'This expects nothing. Give it "allowed" or "blocked".');
  const wide = [...allowed, ...blocked].filter(({ path }) => path === undefined);
  if (except.length > 0) checkExceptions(wide, except, readers, budget);
  return { keys, readers, allowed, blocked, except };
}

function readersLess(agents: readonly Value[], exceptions: readonly Value[]): Reader[] {
  const readers = readersOf(agents);
  const leftOut = mapAll(exceptions, (exception) => {
    const names = readersOf([exception]).map(({ name }) => name);
    if (readers.some(({ name }) => names.includes(name))) return names;
    return refuse(exception.keys, '"agents" does not include this, so it excepts nobody.');
  }).flat();
  return readers.filter(({ name }) => !leftOut.includes(name));
}

/** Whoever is used to Disallow reads `/admin/` as the whole folder, and would be falsely reassured. */
function blockedEntryOf(value: Value): Entry {
  const entry = entryOf(value);
  const { path, text, keys } = entry;
  if (!path?.endsWith('/') || path.includes('?') || text.endsWith('$')) return entry;
  const folder = text.endsWith('/') ? text : path;
  return refuse(
    keys,
    `${quoted(text)} is ambiguous. Write ${folder}* for everything under it, or ${folder}$ for that one URL.`,
  );
}

function checkExceptions(
  wide: readonly Entry[],
  except: readonly Entry[],
  readers: readonly Reader[],
  budget: Budget,
): void {
  const dialects = new Map(
    readers.map(({ profile: { dialect } }) => [dialect.unifiesEscapes, dialect]),
  );
  const patternsIn = (dialect: Dialect, entries: readonly Entry[]) =>
    entries.flatMap((entry) => patternsOf(entry, dialect));
  const views = [...dialects.values()].map((dialect) => {
    return { dialect, covered: patternsIn(dialect, wide), excepted: patternsIn(dialect, except) };
  });
  const afford = (steps: number, { keys }: Entry) => {
    if (!budget.spend(steps))
      refuse(keys, 'The exceptions are too many or too intricate to check. Split them up.');
  };

  mapAll(wide, (entry) => {
    afford(except.length, entry);
    const isSwallowed = views.some(({ dialect, excepted }) =>
      patternsOf(entry, dialect)
        .flatMap(instancesOf)
        .every((path) => excepted.some((pattern) => matches(pattern, path))),
    );
    if (!isSwallowed) return;
    refuse(
      entry.keys,
      `"except" leaves nothing of ${quoted(entry.text)}. Move that to an expectation of its own.`,
    );
  });
  mapAll(except, (entry) => {
    const applies = views.some(({ dialect, covered }) =>
      patternsOf(entry, dialect).some((own) =>
        covered.some((pattern) => overlap(own, pattern, budget)),
      ),
    );
    if (applies) return;
    afford(0, entry);
    refuse(
      entry.keys,
      `${quoted(entry.text)} excepts nothing: no entry with * beside it covers such a URL.`,
    );
  });
}

/** Whether some URL matches both patterns. It is false once the budget is spent. */
export function overlap(a: string, b: string, budget: Budget): boolean {
  const [headOfA, headOfB] = [headOf(a), headOf(b)];
  if (!headOfA.startsWith(headOfB) && !headOfB.startsWith(headOfA)) return false;
  return !commonInstances(a, b, budget).next().done;
}
