import { parse } from '../../../../src/match/robots.ts';
import { cachedByVerdict } from '../../../../src/report/check-printer.ts';
import type { CheckRow } from '../../../../src/report/check-row.ts';
import {
  ALLOWED,
  BLOCKED_FOR_ALL,
  BLOCKED_FOR_SOME,
  type Filter,
  type Grid,
  UNTESTED,
  type Verdict,
} from './grid.ts';
import { type Entry, type ListInput, type UrlList, urlListOf } from './url-list.ts';

export interface TestInput extends ListInput {
  readonly file: string | Uint8Array;
  readonly agents: readonly string[];
}

export interface TestResult extends Omit<UrlList, 'entries'> {
  readonly grid: Grid;
}

export async function testUrls(input: TestInput): Promise<TestResult> {
  const { entries, ...list } = await urlListOf(input);
  const { agents } = input;
  const robots = parse(input.file, { url: list.site });
  const readers = agents.map((agent) => ({ agent, policy: robots.for(agent) }));
  const { verdicts, indexOf } = verdictTable();
  const cells = new Uint32Array(entries.length * agents.length);
  const outcomes = new Uint8Array(entries.length);
  let cell = 0;
  for (const [row, { url, fault }] of entries.entries()) {
    let blocked = 0;
    for (const { agent, policy } of readers) {
      const { allowed, reason, token, rule, notes }: Verdict = fault
        ? { allowed: null, reason: fault.reason, token: null, notes: [fault.note] }
        : policy.explain(url);
      if (allowed === false) blocked++;
      cells[cell++] = indexOf({ url, agent, allowed, reason, token, rule, notes });
    }
    outcomes[row] = fault ? UNTESTED : outcomeOf(blocked, agents.length);
  }
  return { ...list, grid: { agents, ...packed(entries), outcomes, cells, verdicts } };
}

function outcomeOf(blocked: number, crawlers: number): number {
  if (blocked === 0) return ALLOWED;
  return blocked === crawlers ? BLOCKED_FOR_ALL : BLOCKED_FOR_SOME;
}

/** A long list has few distinct verdicts. That of a bad row is the same for every crawler. */
function verdictTable() {
  const verdicts: Verdict[] = [];
  const indexes = new Map<string, number>();
  const add = (key: string, { url: _, agent: __, ...verdict }: CheckRow) => {
    const index = indexes.get(key) ?? verdicts.push(verdict) - 1;
    indexes.set(key, index);
    return index;
  };
  const ofJudged = cachedByVerdict((row) => add(JSON.stringify({ ...row, url: '' }), row));
  const indexOf = (row: CheckRow) =>
    row.allowed === null ? add(row.notes[0] ?? '', row) : ofJudged(row);
  return { verdicts, indexOf };
}

function packed(entries: readonly Entry[]): Pick<Grid, 'urls' | 'starts' | 'listRows'> {
  const starts = new Uint32Array(entries.length + 1);
  const listRows = new Uint32Array(entries.length);
  let end = 0;
  for (const [index, { row, url }] of entries.entries()) {
    end += url.length;
    starts[index + 1] = end;
    listRows[index] = row;
  }
  return { urls: entries.map(({ url }) => url).join(''), starts, listRows };
}

export const sharedList = async (input: TestInput) =>
  (await import('./shared-list.ts')).sharedList(input);

export const exportCsv = async (input: { grid: Grid; filter: Filter }) =>
  (await import('./export-csv.ts')).exportCsv(input);
