import type { CountedDiff } from '../../analysis/url-tally.ts';
import type { Cell } from '../../report/csv.ts';
import { causesOfGaps } from '../exit.ts';
import { warn } from '../messages.ts';
import { writeCsvTable } from '../rows.ts';

// biome-ignore format: a table
const COLUMNS = [
  'kind', 'example', 'before', 'beforeLine', 'after', 'afterLine', 'urls', 'agents', 'dialect',
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], Cell>>;

const verdictOf = (allowed: boolean) => (allowed ? 'allowed' : 'blocked');

export function writeDiffCsv({ changes, records, complete }: CountedDiff): Promise<void> {
  if (!complete) warn('The list of changes is incomplete.');
  const rows: Row[] = [
    ...changes.map(({ example, before, after, urls, agents, dialect }) => ({
      kind: 'url',
      example,
      before: verdictOf(before.allowed),
      beforeLine: before.line,
      after: verdictOf(after.allowed),
      afterLine: after.line,
      urls,
      agents: agents.join(', '),
      dialect,
    })),
    ...records.map(({ key, before, after, agents, dialect }) => ({
      kind: key,
      before: [before].flat().join(' | '),
      after: [after].flat().join(' | '),
      agents: agents?.join(', '),
      dialect,
    })),
    ...causesOfGaps().map((cause) => ({ kind: 'not-checked', example: cause })),
  ];
  return writeCsvTable(
    COLUMNS,
    rows.map((row) => COLUMNS.map((column) => row[column])),
  );
}
