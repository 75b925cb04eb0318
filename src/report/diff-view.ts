import type { Decision } from '../analysis/changes.ts';
import type { RecordChange, RecordValue } from '../analysis/record-changes.ts';
import type { CountedChange, CountedDiff } from '../analysis/url-tally.ts';
import { codeSpan } from '../common/code-span.ts';
import { groupBy } from '../common/group-by.ts';
import { numbering } from '../common/memoized.ts';
import { counted, formatNumber, listed, shortened } from '../common/words.ts';
import type { DialectName } from '../crawlers/dialects.ts';
import { sourceOf } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { startOf } from '../syntax/scan.ts';
import { textOf } from '../syntax/text.ts';
import { printable } from './safe-text.ts';

/** A diff cut to a readable size and put into words. Its rows hold the files' text, unescaped. */
export interface DiffView {
  /** Safe as it is, in a terminal and in Markdown. */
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

interface ViewOptions {
  /** The diff was for chosen crawlers only. */
  readonly isLimited?: boolean;
  /** How the user gets the whole list from this front end, as the subject of "lists them". */
  readonly fullList?: string;
}

export function viewOfDiff(
  diff: CountedDiff,
  before: Robots,
  after: Robots,
  { isLimited = false, fullList }: ViewOptions = {},
): DiffView {
  const sections = sectionsOf(diff.changes)
    .slice(0, MAX_SECTIONS)
    .map(({ agents, allowed, changes }) => {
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
  const remedy = fullList ? `; ${fullList} lists them` : '';
  const caveats = hidden > 0 ? [`${counted(hidden, 'change')} not shown${remedy}.`] : [];
  if (!diff.complete && diff.outcome === 'different') {
    caveats.push(
      'This list is incomplete: the files have more changes, or are too intricate to prove that they do not.',
    );
  }
  const records = diff.records.slice(0, MAX_RECORDS).map(describeRecord);
  return {
    headline: headlineOf(diff, [before, after], isLimited ? 'the chosen crawlers' : 'any crawler'),
    sections,
    records,
    caveats,
  };
}

/**
 * The changes in one direction for the same crawlers, in order of each section's worst. Within a
 * section, those that touch most of the user's URLs come first.
 */
export function sectionsOf(changes: readonly CountedChange[]) {
  // Changes for the same crawlers share one list of agents.
  const numberOf = numbering<readonly string[]>();
  const alike = groupBy(changes, ({ agents, after }) => `${numberOf(agents)} ${after.allowed}`);
  return [...alike.values()].map((section) => ({
    agents: section[0].agents,
    allowed: section[0].after.allowed,
    changes: section.toSorted((a, b) => (b.urls ?? 0) - (a.urls ?? 0)),
  }));
}

type Files = readonly [before: Robots, after: Robots];

function headlineOf(
  { outcome, complete, changes, records, urls }: CountedDiff,
  files: Files,
  audience: string,
): string {
  if (outcome === 'unknown') {
    return 'Unknown: no change was found, but the rules are too intricate to prove that there is none.';
  }
  const sentences: string[] = [];
  const [first, second] = changes;
  if (first) sentences.push(second ? describeCounts(changes) : describeChange(first, files));
  else if (complete) sentences.push(`Proved: no URL changes for ${audience}.`);
  if (records.length > 0) sentences.push(`${counted(records.length, 'other change')}.`);
  if (urls)
    sentences.push(
      `Of your ${counted(urls.checked, 'URL')}, ${formatNumber(urls.changed)} changed.`,
    );
  return sentences.join(' ');
}

function describeCounts(changes: readonly CountedChange[]): string {
  const allowing = changes.filter(({ after }) => after.allowed).length;
  const blocking = changes.length - allowing;
  const clauses = [
    blocking > 0 && `${counted(blocking, 'change blocks', 'changes block')} URLs that were allowed`,
    allowing > 0 && `${counted(allowing, 'change allows', 'changes allow')} URLs that were blocked`,
  ];
  return `${clauses.filter(Boolean).join(', and ')}.`;
}

/** Names the rule that decides now or, if none does, the Disallow that used to. */
function describeChange({ example, before, after }: CountedChange, files: Files): string {
  const [was, is] = [lineText(before, files[0]), lineText(after, files[1])];
  const rule = is || was;
  const effect = is ? (after.allowed ? 'now allows' : 'now blocks') : 'no longer blocks';
  // With a wildcard or `$` on either side, only some of the URLs that start so may have changed.
  const isPrefix = rule.split(/[:\s]+/).at(-1) === example && !/[*$]/.test(was + is);
  const path = /^[a-z\d/-]{1,100}$/i.test(example) ? example : inert(example);
  const subject = rule ? inert(rule) : 'The file';
  return `${subject} ${effect} URLs ${isPrefix ? 'that start with' : 'such as'} ${path}.`;
}

const inert = (text: string) => codeSpan(printable(shortened(text, MAX_TEXT)));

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

export function describeDecision(decision: Decision, robots: Robots): string {
  if (decision.line === undefined) return 'no rule';
  return `line ${decision.line}: ${shortened(lineText(decision, robots), MAX_TEXT)}`;
}

/** The deciding line without its comment; empty if no rule decides. */
function lineText({ line }: Decision, robots: Robots): string {
  if (line === undefined) return '';
  const source = sourceOf(robots);
  const { bytes, lines } = source.fromUtf16 ?? source;
  const text = textOf(bytes, startOf(lines[line - 1] ?? 0), startOf(lines[line] ?? 0));
  return text.replace(/#.*/s, '').trim();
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
