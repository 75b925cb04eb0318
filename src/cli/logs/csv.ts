import type { LogCrawler, LogReport } from '../../logs/report.ts';
import type { RuleLine } from '../../match/policy.ts';
import { ruleText } from '../../report/check-row.ts';
import type { Cell } from '../../report/csv.ts';
import { causesOfGaps } from '../exit.ts';
import { writeCsvTable } from '../rows.ts';
import { LINE_KINDS, remarksOn } from './words.ts';

// biome-ignore format: a table
const COLUMNS = [
  'kind', 'crawler', 'requests', 'broke', 'crawlDelay', 'tooSoon', 'cutOff', 'opened', 'ruleLine',
  'rule', 'url', 'time', 'status', 'file', 'line', 'note',
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], Cell>>;

const ruleCells = (rule: RuleLine | null) => ({
  ruleLine: rule?.line,
  rule: rule && ruleText(rule),
});

function crawlerRows(each: LogCrawler): Row[] {
  const { name: crawler, requests, broke, examples, pace, draft } = each;
  const totals = { requests, broke, cutOff: draft?.cutOff, opened: draft?.opened };
  return [
    { kind: 'crawler', crawler, ...totals, ...pace, note: remarksOn(each) },
    ...examples.map((example) => ({
      kind: 'broke',
      crawler,
      ...example,
      ...ruleCells(example.rule),
    })),
    ...(draft?.changes ?? []).map(({ change, requests, rule, examples }) => {
      return { kind: change, crawler, requests, ...examples[0], ...ruleCells(rule) };
    }),
  ];
}

export function writeLogsCsv(report: LogReport): Promise<void> {
  const rows: Row[] = [
    ...report.crawlers.flatMap(crawlerRows),
    ...report.rules.map((rule) => ({ kind: 'rule', requests: rule.hits, ...ruleCells(rule) })),
    ...Object.entries(LINE_KINDS).map(([key, note]) => {
      return { kind: 'lines', requests: report.lines[key as keyof typeof LINE_KINDS], note };
    }),
    ...report.otherHosts.map((note) => ({ kind: 'other-host', note })),
    ...report.unreadable.map(({ file, line, problem }) => ({
      kind: 'unreadable',
      file,
      line,
      note: problem,
    })),
    ...[...report.problems, ...report.notes].map((note) => ({ kind: 'note', note })),
    ...causesOfGaps().map((note) => ({ kind: 'not-checked', note })),
  ];
  return writeCsvTable(
    COLUMNS,
    rows.map((row) => COLUMNS.map((column) => row[column])),
  );
}
