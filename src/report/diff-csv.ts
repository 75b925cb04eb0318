import type { CountedDiff, CrawlerEffect } from '../analysis/counted-diff.ts';
import { type Cell, csvTable } from './csv.ts';
import { otherTraffic } from './diff-traffic.ts';
import { verdictOf } from './diff-words.ts';

// biome-ignore format: a table
const COLUMNS = [
  'kind', 'example', 'before', 'beforeLine', 'after', 'afterLine', 'urls', 'agents', 'dialect',
] as const;
/** With a list of URLs. */
const COUNT_COLUMNS = ['rule', 'yourUrl', 'weight', 'totalWeight', 'weightColumn'] as const;

type Row = Partial<Record<(typeof COLUMNS | typeof COUNT_COLUMNS)[number], Cell>>;

/** A row that is a sentence: a choice made in reading a list, or the cause of a gap. */
export interface Remark {
  readonly kind: 'note' | 'not-checked';
  readonly text: string;
}

export function diffCsv(diff: CountedDiff, remarks: readonly Remark[]): string {
  const rows: Row[] = [
    ...(diff.crawlers ?? []).flatMap((crawler) => countRows(crawler, diff)),
    ...diff.changes.map(({ example, before, after, urls, topUrls, weight, agents, dialect }) => ({
      kind: 'url',
      example,
      before: verdictOf(before.allowed),
      beforeLine: before.line,
      after: verdictOf(after.allowed),
      afterLine: after.line,
      urls,
      agents: agents.join(', '),
      dialect,
      yourUrl: topUrls?.[0],
      ...weightCells(weight, diff),
    })),
    ...diff.records.map(({ key, before, after, agents, dialect }) => ({
      kind: key,
      before: [before].flat().join(' | '),
      after: [after].flat().join(' | '),
      agents: agents?.join(', '),
      dialect,
    })),
    ...remarks.map(({ kind, text }) => ({ kind, example: text })),
  ];
  const columns = diff.urls ? [...COLUMNS, ...COUNT_COLUMNS] : COLUMNS;
  return csvTable(
    columns,
    rows.map((row) => columns.map((column) => row[column])),
  );
}

function weightCells(weight: number | undefined, { weights: [first] = [] }: CountedDiff): Row {
  return { weight, totalWeight: first?.total, weightColumn: first?.column };
}

/** For blocked URLs and then opened ones: a `total` for each weight column, and each `rule`. */
function countRows(crawler: CrawlerEffect, diff: CountedDiff): Row[] {
  const { agents, dialect } = crawler;
  return (['nowBlocked', 'nowAllowed'] as const).flatMap((key) => {
    const allowed = key === 'nowAllowed';
    const { urls, weight, rules } = crawler[key];
    const shared = {
      before: verdictOf(!allowed),
      after: verdictOf(allowed),
      agents: agents.join(', '),
      dialect,
    };
    const total = { ...shared, kind: 'total', urls };
    return [
      { ...total, ...weightCells(weight, diff) },
      ...otherTraffic(diff, crawler).map((each) => ({
        ...total,
        weight: each[key],
        totalWeight: each.total,
        weightColumn: each.column,
      })),
      ...rules.map(({ rule, line, urls, weight, topUrls }) => ({
        ...shared,
        kind: 'rule',
        [allowed ? 'beforeLine' : 'afterLine']: line,
        urls,
        rule,
        yourUrl: topUrls[0],
        ...weightCells(weight, diff),
      })),
    ];
  });
}
