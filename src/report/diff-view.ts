import type { Decision } from '../analysis/changes.ts';
import type { RecordChange, RecordValue } from '../analysis/record-changes.ts';
import type { CountedChange, CountedDiff } from '../analysis/url-tally.ts';
import { counted, formatNumber, listed, shortened } from '../common/words.ts';
import type { DialectName } from '../crawlers/dialects.ts';
import { sourceOf } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { startOf } from '../syntax/scan.ts';
import { textOf } from '../syntax/text.ts';

/** A diff cut to a readable size and put into words. Its texts come from the files, unescaped. */
export interface DiffView {
  readonly headline: string;
  readonly sections: ChangeSection[];
  readonly records: RecordLine[];
  /** What is left out, or not known. */
  readonly caveats: string[];
}

interface ChangeSection {
  readonly allowed: boolean;
  readonly audience: string;
  readonly changes: { example: string; was: string; now: string; urls: string | undefined }[];
  /** How many more of the section's changes there are. */
  readonly more: number;
}

export interface RecordLine {
  readonly key: string;
  readonly audience: string | undefined;
  readonly change: string;
}

const MAX_SECTIONS = 12;
const MAX_CHANGES_OF_SECTION = 10;
const MAX_RECORDS = 20;
const MAX_NAMES = 6;
const MAX_TEXT = 100;

/** `isLimited` says that the diff was for chosen crawlers only. */
export function viewOfDiff(
  diff: CountedDiff,
  before: Robots,
  after: Robots,
  isLimited = false,
): DiffView {
  const lots = lotsOf(diff.changes);
  const sections = lots.slice(0, MAX_SECTIONS).map(({ agents, allowed, changes }) => {
    const shown = changes.slice(0, MAX_CHANGES_OF_SECTION);
    return {
      allowed,
      audience: describeAudience(agents, changes[0]?.dialect),
      changes: shown.map((change) => ({
        example: shortened(change.example, MAX_TEXT),
        was: describeDecision(change.before, before),
        now: describeDecision(change.after, after),
        urls: describeUrls(change),
      })),
      more: changes.length - shown.length,
    };
  });
  const shownCount = sections.reduce((sum, { changes }) => sum + changes.length, 0);
  const hidden = diff.changes.length - shownCount + Math.max(diff.records.length - MAX_RECORDS, 0);
  const caveats =
    hidden > 0 ? [`${counted(hidden, 'change')} not shown; --format json lists them.`] : [];
  if (!diff.complete && diff.outcome === 'different') {
    caveats.push(
      'This list is incomplete: the files have more changes, or are too intricate to prove that they do not.',
    );
  }
  const records = diff.records.slice(0, MAX_RECORDS).map(describeRecord);
  return {
    headline: headlineOf(diff, isLimited ? 'the chosen crawlers' : 'any crawler'),
    sections,
    records,
    caveats,
  };
}

/**
 * Changes in one direction for the same crawlers, in order of each lot's worst. Within a lot,
 * those that touch most of the user's URLs come first.
 */
export function lotsOf(changes: readonly CountedChange[]) {
  const lots: { agents: readonly string[]; allowed: boolean; changes: CountedChange[] }[] = [];
  const byAgents = new Map<readonly string[], typeof lots>();
  for (const change of changes) {
    const { agents, after } = change;
    const both = byAgents.get(agents) ?? [];
    byAgents.set(agents, both);
    let lot = both.find(({ allowed }) => allowed === after.allowed);
    if (!lot) {
      lot = { agents, allowed: after.allowed, changes: [] };
      both.push(lot);
      lots.push(lot);
    }
    lot.changes.push(change);
  }
  for (const lot of lots) lot.changes.sort((a, b) => (b.urls ?? 0) - (a.urls ?? 0));
  return lots;
}

function headlineOf(
  { outcome, complete, changes, records, urls }: CountedDiff,
  audience: string,
): string {
  if (outcome === 'unknown') {
    return 'Unknown: no change was found, but the rules are too intricate to prove that there is none.';
  }
  const blocked = changes.filter(({ after }) => !after.allowed).length;
  const sentences =
    changes.length > 0
      ? [describeCounts(blocked, changes.length - blocked)]
      : complete
        ? [`Proved: no URL changes for ${audience}.`]
        : [];
  if (records.length > 0) sentences.push(`${counted(records.length, 'other change')}.`);
  if (urls)
    sentences.push(
      `Of your ${counted(urls.checked, 'URL')}, ${formatNumber(urls.changed)} changed.`,
    );
  return sentences.join(' ');
}

function describeCounts(blocked: number, allowed: number): string {
  const classes = (count: number) => counted(count, 'class of URLs', 'classes of URLs');
  if (blocked === 0) return `${classes(allowed)} now allowed.`;
  return `${classes(blocked)} now blocked${allowed > 0 ? `, and ${formatNumber(allowed)} now allowed` : ''}.`;
}

const WAYS_OF_READING: Record<DialectName, string> = {
  rfc: 'reads files as RFC 9309 says',
  google: 'reads files as Googlebot does',
  bing: 'reads files as bingbot does',
  yandex: 'reads files as YandexBot does',
  'first-match': 'takes the first matching rule',
};

/** With a `dialect`, the agents are the tokens of crawlers that the registry does not have. */
export function describeAudience(agents: readonly string[], dialect?: DialectName): string {
  if (dialect) {
    const tokens = listed(
      agents.map((token) => shortened(token, 40)),
      MAX_NAMES,
    );
    return `any crawler that ${WAYS_OF_READING[dialect]} and obeys the group for ${tokens}`;
  }
  const names = agents.filter((name) => name !== '*').map((name) => shortened(name, 40));
  if (names.length === agents.length) return listed(names, MAX_NAMES);
  return names.length > 0
    ? `${listed(names, MAX_NAMES)}, and any unknown crawler`
    : 'any unknown crawler';
}

export function describeDecision({ line }: Decision, robots: Robots): string {
  if (line === undefined) return 'no rule';
  const source = sourceOf(robots);
  const { bytes, lines } = source.fromUtf16 ?? source;
  const text = textOf(bytes, startOf(lines[line - 1] ?? 0), startOf(lines[line] ?? 0));
  return `line ${line}: ${shortened(text.replace(/#.*/s, '').trim(), MAX_TEXT)}`;
}

function describeUrls({ urls, firstUrl }: CountedChange): string | undefined {
  if (urls === undefined) return undefined;
  return firstUrl ? `${formatNumber(urls)}, such as ${shortened(firstUrl, MAX_TEXT)}` : 'none';
}

export function describeRecord({ key, agents, dialect, before, after }: RecordChange): RecordLine {
  const audience = agents && describeAudience(agents, dialect);
  if (!Array.isArray(before) && !Array.isArray(after)) {
    const show = (value: RecordValue) =>
      typeof value === 'number' ? `${value} s` : shortened(`${value ?? 'none'}`, MAX_TEXT);
    return { key, audience, change: `${show(before)} → ${show(after)}` };
  }
  const [was, is] = [new Set([before ?? []].flat()), new Set([after ?? []].flat())];
  const only = (verb: string, these: typeof was, those: typeof was) => {
    const values = [...these].filter((value) => !those.has(value));
    return values.length > 0
      ? [
          `${verb} ${listed(
            values.map((value) => shortened(`${value}`, MAX_TEXT)),
            3,
          )}`,
        ]
      : [];
  };
  return {
    key,
    audience,
    change: [...only('removed', was, is), ...only('added', is, was)].join('; ') || 'reordered',
  };
}
