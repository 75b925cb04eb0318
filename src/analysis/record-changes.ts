import { groupBy } from '../common/group-by.ts';
import { memoized, numbering } from '../common/memoized.ts';
import { profileOf } from '../crawlers/agent.ts';
import { type Dialect, type DialectName, dialects } from '../crawlers/dialects.ts';
import { type AgentRecords, recordsFor, recordsIn, rulesFor, tokenFor } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { TRAINING_TOKEN } from '../match/usage.ts';
import type { RobotsRecord } from '../syntax/records.ts';
import { type Reader, readerOf } from './audience.ts';
import type { Budget } from './budget.ts';
import { compareRules } from './comparison.ts';

/** Seconds for `crawl-delay`, a name for `host`, and otherwise a list; `null` if there is none. */
export type RecordValue = number | string | string[] | null;

export interface RecordChange {
  /** In lower case. */
  readonly key: string;
  /** Absent for a record of the whole file that changes alike for every crawler. */
  readonly agents?: string[];
  /** As in a `Change`. */
  readonly dialect?: DialectName;
  readonly before: RecordValue;
  readonly after: RecordValue;
}

/** A value as it is shown, and in a form that is equal just when the meaning is. */
interface Stated {
  readonly shown: RecordValue;
  readonly meaning: string;
}

const statedValue = (shown: number | string | undefined): Stated => ({
  shown: shown ?? null,
  meaning: String(shown ?? ''),
});

/** Order and repeats mean nothing in any of the lists. */
function statedList(shown: string[], meanings = shown): Stated {
  const meaning = [...new Set(meanings)].sort().join('\n');
  return { shown: shown.length > 0 ? [...new Set(shown)] : null, meaning };
}

function statedRecords(records: readonly RobotsRecord[], type: RobotsRecord['type']): Stated {
  const ofType = records.filter((record) => record.type === type);
  const meanings = ofType.map(({ key: _, line: __, value, ...fields }) => {
    // Addresses count as written: search engines ignore a relative sitemap.
    if (['sitemap', 'host', 'license'].includes(type)) return value;
    if (!('preferences' in fields)) return JSON.stringify(fields);
    return JSON.stringify([fields.path, Object.entries(fields.preferences).sort()]);
  });
  return statedList(
    ofType.map(({ value }) => value),
    meanings,
  );
}

/** What changes for these readers, apart from verdicts. If the budget is spent, there may be more. */
export function recordChanges(
  before: Robots,
  after: Robots,
  readers: readonly Reader[],
  budget: Budget,
): { records: RecordChange[]; isComplete: boolean } {
  // `sitemaps` and `host` give the RFC's reading, whichever crawlers are chosen.
  const hasRfcReader = readers.some(({ profile }) => profile.dialect === dialects.rfc);
  const all = hasRfcReader ? readers : [...readers, readerOf('*')];
  const dialectsInUse = [...new Set(all.map(({ profile }) => profile.dialect))];
  let isComplete = true;
  const found = dialectsInUse.flatMap((dialect) => {
    const training = trainingTokenChange(before, after, dialect, budget);
    if (training === 'unknown') isComplete = false;
    const changes = fileRecordChanges(before, after, dialect);
    if (typeof training === 'object') changes.push(training);
    return changes.map((change) => ({ change, dialect }));
  });
  const alike = groupBy(found, ({ change }) => JSON.stringify(change));
  const ofFile = [...alike.values()].flatMap((sharers) => {
    const [{ change }] = sharers;
    if (sharers.length === dialectsInUse.length) return [change];
    const affected = all.filter(({ profile }) =>
      sharers.some(({ dialect }) => dialect === profile.dialect),
    );
    return changesFor(affected, change);
  });
  return { records: ofFile.concat(groupRecordChanges(before, after, readers, budget)), isComplete };
}

function changesFor(readers: readonly Reader[], { key, before, after }: RecordChange) {
  return [...groupBy(readers, ({ dialect }) => dialect)].map(([dialect, alike]): RecordChange => {
    const agents = alike.map(({ name }) => name);
    return { key, agents, ...(dialect && { dialect }), before, after };
  });
}

/** Dialects differ on these too: `Site-map:` is a sitemap to Google, and nothing to Bing. */
function fileRecordChanges(before: Robots, after: Robots, dialect: Dialect): RecordChange[] {
  const [old, current] = [recordsIn(before, dialect), recordsIn(after, dialect)];
  const change = (key: string, was: Stated, is: Stated) =>
    was.meaning === is.meaning ? [] : [{ key, before: was.shown, after: is.shown }];
  const ofList = (type: RobotsRecord['type']) =>
    change(type, statedRecords(old, type), statedRecords(current, type));
  const firstHostIn = (records: readonly RobotsRecord[]) =>
    statedValue(records.find(({ type }) => type === 'host')?.value);
  const ofFirstHost = change('host', firstHostIn(old), firstHostIn(current));
  return [
    ...ofList('sitemap'),
    ...(ofFirstHost.length > 0 ? ofFirstHost : ofList('host')),
    ...ofList('clean-param'),
  ];
}

const LIST_TYPES = ['request-rate', 'visit-time', 'content-signal', 'content-usage'] as const;
const GROUP_KEYS = ['crawl-delay', ...LIST_TYPES, 'license'];
const STEPS_TO_READ_RECORD = 50;

/** Crawlers whose record changes in the same way share one entry. */
function groupRecordChanges(
  before: Robots,
  after: Robots,
  readers: readonly Reader[],
  budget: Budget,
): RecordChange[] {
  // Thousands of agents may share thousands of records, so each list is read and numbered once.
  const numberOf = numbering();
  const numbered = ({ shown, meaning }: Stated) => ({ shown, number: numberOf(meaning) });
  const listsOf = (types: readonly RobotsRecord['type'][]) =>
    memoized((records: readonly RobotsRecord[]) => {
      budget.spend(STEPS_TO_READ_RECORD * records.length);
      return types.map((type) => numbered(statedRecords(records, type)));
    });
  const [ownLists, licenseList] = [listsOf(LIST_TYPES), listsOf(['license'])];
  /** In the order of `GROUP_KEYS`. */
  const valuesOf = memoized(({ crawlDelay, records, licenses }: AgentRecords) => [
    numbered(statedValue(crawlDelay)),
    ...ownLists(records),
    ...licenseList(licenses),
  ]);

  const changes = new Map<string, { change: RecordChange; readers: Reader[] }>();
  for (const reader of readers) {
    if (budget.isSpent) break;
    const old = valuesOf(recordsFor(before, reader.profile));
    const current = valuesOf(recordsFor(after, reader.profile));
    for (const [index, key] of GROUP_KEYS.entries()) {
      const [was, is] = [old[index], current[index]];
      if (!was || !is || is.number === was.number) continue;
      const id = `${key} ${was.number} ${is.number}`;
      const change = { key, before: was.shown, after: is.shown };
      const entry = changes.get(id) ?? { change, readers: [] as Reader[] };
      entry.readers.push(reader);
      changes.set(id, entry);
    }
  }
  return [...changes.values()].flatMap((entry) => changesFor(entry.readers, entry.change));
}

/** The training token's group is a signal, written as rules. `unknown` if the proof is cut short. */
function trainingTokenChange(
  before: Robots,
  after: Robots,
  dialect: Dialect,
  budget: Budget,
): RecordChange | 'same' | 'unknown' {
  const profile = profileOf({ tokens: [TRAINING_TOKEN], dialect: dialect.name, wildcard: false });
  const hasGroup = (file: Robots) => tokenFor(file, profile) !== null;
  if (!hasGroup(before) && !hasGroup(after)) return 'same';
  if (hasGroup(before) && hasGroup(after)) {
    const [was, is] = [rulesFor(before, profile), rulesFor(after, profile)];
    const { outcome } = compareRules(was, is, dialect, { budget });
    if (outcome !== 'different') return outcome;
  }
  const shown = (file: Robots): RecordValue => {
    const lines = rulesFor(file, profile)
      .list()
      .filter(({ line }) => line > 0)
      .sort((a, b) => a.line - b.line)
      .map(({ allow, written }) => `${allow ? 'Allow' : 'Disallow'}: ${written}`);
    return hasGroup(file) ? (lines.length > 0 ? lines : ['Allow: /']) : null;
  };
  return { key: TRAINING_TOKEN, before: shown(before), after: shown(after) };
}
