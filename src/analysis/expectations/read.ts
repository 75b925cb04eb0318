import { didYouMean } from '../../common/did-you-mean.ts';
import { isMapping } from '../../common/is-mapping.ts';
import type { Dialect } from '../../crawlers/dialects.ts';
import { isMisfit } from '../../match/pattern.ts';
import type { Reader } from '../audience.ts';
import { Budget } from '../budget.ts';
import { instancesOf, overlap } from '../instances.ts';
import { RuleSpace } from '../rule-space.ts';
import { readersOf } from './agents.ts';
import type { Doubt } from './doubts.ts';
import { type Entry, type EntryValue, entryOf, patternsOf } from './entry.ts';
import { type Fallback, isFallback } from './fallback.ts';
import { type Keys, mapAll, quoted, refuse, type Value } from './mistakes.ts';

type OneOrMore<Item> = Item | readonly Item[];

/** A name, a purpose or `*`. A `token` is a name that is taken as written. */
export type AgentValue = string | { readonly token: string } | Fallback;

/** One item of the stored list. docs/ci.md defines the format; a later release must still read it. */
export interface Expectation {
  readonly agents: OneOrMore<AgentValue>;
  readonly exceptAgents?: OneOrMore<AgentValue>;
  readonly allowed?: OneOrMore<EntryValue>;
  readonly blocked?: OneOrMore<EntryValue>;
  readonly except?: OneOrMore<EntryValue>;
}

/** An expectation that has been found to say something. */
export interface Item {
  readonly keys: Keys;
  readonly readers: readonly Reader[];
  readonly allowed: readonly Entry[];
  readonly blocked: readonly Entry[];
  readonly except: readonly Entry[];
  readonly doubts: readonly Doubt[];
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
    const synonym = SYNONYMS.get(key.toLowerCase());
    const meant = known.find((each) => each === synonym) ?? didYouMean(key, known);
    const hint = meant ? `; did you mean ${meant}?` : `. Choose from: ${known.join(', ')}.`;
    refuse([...keys, key], `${quoted(key)} is not a key${hint}`);
  });
}

function itemOf({ value: item, keys }: Value, budget: Budget): Item {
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
  const doubts: Doubt[] = [];
  const readers = readersLess(valuesOf('agents'), valuesOf('exceptAgents'), doubts);
  if (readers.length === 0)
    refuse(keys, 'This is about no crawler. Give it "agents", such as Googlebot, search or "*".');
  const [allowed = [], blocked = [], except = []] = mapAll(
    ['allowed', 'blocked', 'except'],
    (key) => mapAll(valuesOf(key), key === 'blocked' ? blockedEntryOf : entryOf),
  );
  if (allowed.length + blocked.length === 0)
    refuse(keys, 'This expects nothing. Give it "allowed" or "blocked".');
  const wide = [...allowed, ...blocked].filter(({ path }) => path === undefined);
  // Entries mean the same in all dialects that treat escapes alike.
  const byEscapes = new Map(
    readers.map(({ profile: { dialect } }) => [dialect.unifiesEscapes, dialect]),
  );
  const dialects = [...byEscapes.values()];
  mapAll(wide, (entry) => checkCoversUrls(entry, dialects));
  if (except.length > 0) checkExceptions(wide, except, dialects, budget);
  for (const { doubt } of [...allowed, ...blocked, ...except]) if (doubt) doubts.push(doubt);
  return { keys, readers, allowed, blocked, except, doubts };
}

function readersLess(
  agents: readonly Value[],
  exceptions: readonly Value[],
  doubts: Doubt[],
): Reader[] {
  const readers = readersOf(agents, doubts);
  const included = new Set(readers.map(({ name }) => name));
  // Who falls back to a group changes with the registry, which must not make a stored list faulty.
  const isOpenEnded = agents.some(({ value }) => isFallback(value));
  const leftOut = new Set(
    mapAll(exceptions, (exception) => {
      const names = readersOf([exception], []).map(({ name }) => name);
      if (isOpenEnded || names.some((name) => included.has(name))) return names;
      return refuse(exception.keys, 'This crawler is in exceptAgents but not in agents.');
    }).flat(),
  );
  return readers.filter(({ name }) => !leftOut.has(name));
}

function checkCoversUrls(entry: Entry, dialects: readonly Dialect[]): void {
  const coversUrls = (pattern: string) => !isMisfit(pattern) && instancesOf(pattern).length > 0;
  if (dialects.every((dialect) => patternsOf(entry, dialect).some(coversUrls))) return;
  refuse(entry.keys, `No URL, as crawlers send it, matches ${quoted(entry.text)}.`);
}

/** Whoever is used to Disallow reads `/admin/` as the whole folder, and would be falsely reassured. */
function blockedEntryOf(value: Value): Entry {
  const entry = entryOf(value);
  const { path, text, keys } = entry;
  if (!path?.endsWith('/') || path.includes('?') || text.endsWith('$')) return entry;
  if (entry.doubt) refuse(keys, entry.doubt.message);
  const folder = text.endsWith('/') ? text : path;
  return refuse(
    keys,
    `${quoted(text)} is ambiguous. Write ${folder}* for everything under it, or ${folder}$ for that one URL.`,
  );
}

function checkExceptions(
  wide: readonly Entry[],
  except: readonly Entry[],
  dialects: readonly Dialect[],
  budget: Budget,
): void {
  const spaceOf = (dialect: Dialect, entries: readonly Entry[]) =>
    RuleSpace.ofPatterns(entries.flatMap((entry) => patternsOf(entry, dialect)));
  const views = dialects.map((dialect) => {
    return { dialect, covered: spaceOf(dialect, wide), excepted: spaceOf(dialect, except) };
  });
  const checkBudget = ({ keys }: Entry) => {
    if (budget.isSpent)
      refuse(keys, 'The exceptions are too many or too intricate to check. Split them up.');
  };

  mapAll(wide, (entry) => {
    checkBudget(entry);
    const isSwallowed = views.some(({ dialect, excepted }) =>
      patternsOf(entry, dialect)
        .flatMap(instancesOf)
        .every((path) => excepted.matchesAny(path, budget)),
    );
    if (!isSwallowed) return;
    refuse(
      entry.keys,
      `"except" leaves nothing of ${quoted(entry.text)}. Move that to an expectation of its own.`,
    );
  });
  mapAll(except, (entry) => {
    const applies = views.some(({ dialect, covered }) =>
      patternsOf(entry, dialect).some((own) => overlapsAny(own, covered, budget)),
    );
    if (applies) return;
    checkBudget(entry);
    refuse(
      entry.keys,
      `${quoted(entry.text)} excepts nothing: no entry with * beside it covers such a URL.`,
    );
  });
}

function overlapsAny(pattern: string, space: RuleSpace, budget: Budget): boolean {
  for (const rank of space.overlapping(pattern, true, space.rules.size - 1, budget)) {
    if (overlap(pattern, space.patternOf(rank), budget)) return true;
  }
  return false;
}
