// The changed URLs of a diff in each format. A list may have a million, so each is a stream of lines,
// and the words for a change are made once for all the URLs that share it.
import type { ChangedUrl, ChangedUrls, RuledDecision, UrlChange } from '../check/changed-urls.ts';
import { detached } from '../common/detached.ts';
import { memoized } from '../common/memoized.ts';
import { formatNumber } from '../common/words.ts';
import { type Cell, csvCell, csvLine, csvUrlCell } from './csv.ts';
import type { Remark } from './diff-csv.ts';
import { code, table, tableRow } from './diff-markdown.ts';
import { describeAudience, describeRule, verdictOf } from './diff-words.ts';
import { printable, toJson } from './safe-text.ts';

type Changes = ChangedUrl['changes'];

/** Text that was put together is a tree of its parts, which each use would walk again. */
const oncePerChange = (render: (changes: Changes) => string) =>
  memoized((changes: Changes) => detached(render(changes)));

function audienceOf({ agents, moreAgents, dialect }: UrlChange): string {
  const more = moreAgents > 0 ? ` and ${formatNumber(moreAgents)} more` : '';
  if (dialect) return describeAudience(agents, dialect) + more;
  return agents.map((name) => (name === '*' ? 'any unknown crawler' : name)).join(', ') + more;
}

const describeSide = (side: RuledDecision) => `${verdictOf(side.allowed)} (${describeRule(side)})`;

const describeUrlChange = (change: UrlChange) =>
  `${describeSide(change.before)} → ${describeSide(change.after)} for ${audienceOf(change)}`;

/** Without this, a sum would seem to belong to the keyword or the title beside it. */
const describeSum = (rows = 1) =>
  rows > 1 ? ` (${formatNumber(rows)} rows added up; other cells are from the first)` : '';

export function* changedUrlsText(urls: ChangedUrls): Generator<string> {
  const labels = urls.columns.map((name) => `${name}: `);
  const linesOf = oncePerChange((changes) =>
    changes.map((change) => `    ${printable(describeUrlChange(change))}\n`).join(''),
  );
  for (const { url, rowsAddedUp, cells, changes } of urls) {
    let columns = '';
    cells.forEach((cell, index) => {
      if (cell !== undefined && cell !== '') columns += `${columns && '; '}${labels[index]}${cell}`;
    });
    columns += describeSum(rowsAddedUp);
    yield `  ${printable(url)}\n${columns && `    ${printable(columns)}\n`}${linesOf(changes)}`;
  }
}

export function* changedUrlsMarkdown(urls: ChangedUrls): Generator<string> {
  const cellOf = (cell: Cell) => (typeof cell === 'string' && cell ? code(cell) : `${cell ?? ''}`);
  const header = ['URL', ...urls.columns.map(cellOf), 'Was', 'Now', 'For', 'For other crawlers'];
  yield `${table(header, [])}\n`;
  const endOf = oncePerChange(([first, ...others]) => {
    const sides = [describeSide(first.before), describeSide(first.after)];
    return [...sides, audienceOf(first), others.map(describeUrlChange).join('; ')]
      .map(cellOf)
      .join(' | ');
  });
  for (const { url, rowsAddedUp, cells, changes } of urls) {
    yield `${tableRow([code(url) + describeSum(rowsAddedUp), ...cells.map(cellOf), endOf(changes)])}\n`;
  }
}

// biome-ignore format: a table
const CSV_COLUMNS = [
  'before', 'beforeLine', 'beforeRule', 'after', 'afterLine', 'afterRule', 'agents', 'otherChanges',
  'rowsAddedUp',
];

/** One row for each URL, so that a column of weights adds up. */
export function* changedUrlsCsv(urls: ChangedUrls, remarks: readonly Remark[]): Generator<string> {
  const ours = new Set(['url', ...CSV_COLUMNS].map((name) => name.toLowerCase()));
  const theirs = urls.columns.map((name) => name + (ours.has(name.toLowerCase()) ? ' (list)' : ''));
  yield `${csvLine(['url', ...theirs, ...CSV_COLUMNS])}\n`;
  const endOf = oncePerChange(([first, ...others]) => {
    const sides = [first.before, first.after].flatMap(({ allowed, line, rule }) => [
      verdictOf(allowed),
      line,
      rule,
    ]);
    return `,${csvLine([...sides, audienceOf(first), others.map(describeUrlChange).join('; ')])},`;
  });
  for (const { url, rowsAddedUp, cells, changes } of urls) {
    let line = csvUrlCell(url);
    for (const cell of cells) line += `,${csvCell(cell)}`;
    yield `${line}${endOf(changes)}${rowsAddedUp ?? ''}\n`;
  }
  for (const { kind, text } of remarks) {
    const row: Record<string, string> = { before: kind, after: kind, otherChanges: text };
    yield `${csvLine(['', ...theirs.map(() => ''), ...CSV_COLUMNS.map((column) => row[column])])}\n`;
  }
}

/** The report's own fields, and then `changedUrls` with one URL on each line. */
export function* changedUrlsJson(urls: ChangedUrls, report: object): Generator<string> {
  // The list is too long to be one string, so it is written into its own empty brackets.
  yield toJson({ ...report, changedUrls: [] }).slice(0, -']}'.length);
  let separator = '\n';
  for (const { url, weight, rowsAddedUp, cells, changes } of urls) {
    const columns = Object.fromEntries(urls.columns.map((name, index) => [name, cells[index]]));
    const [first, ...otherChanges] = changes;
    yield separator + toJson({ url, weight, rowsAddedUp, columns, ...first, otherChanges });
    separator = ',\n';
  }
  yield '\n]}\n';
}
