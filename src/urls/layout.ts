import {
  HTTP_STATUS,
  isBlank,
  isCommentRow,
  isSameName,
  isUrlHeader,
  looksLikeUrl,
} from './cells.ts';
import { chooseColumn } from './column.ts';
import { isDecoration } from './exporter-rows.ts';
import { ambiguousLayout } from './list-error.ts';
import { recordReader } from './records.ts';
import type { TableRecord } from './row-reader.ts';

export interface TableLayout {
  delimiter: string;
  /** The last row that is not data: the header, a `sep=` line, or 0. */
  headerRow: number;
  /** Its cells, trimmed. It is empty for a table without one. */
  header: string[];
  /** Index of the URL column. */
  column: number;
  /** How many cells a row may fill. More may mean that its URL was cut at a separator. */
  width: number;
  /** How many cells its rows have as a rule. Fewer may mean that one was lost. */
  usualWidth: number;
  /** A sheet's rows leave out their last cells if those are empty. */
  isSheet?: true;
  /** The indexes of the columns that have a header or, in the sample, a value. */
  filledColumns: number[];
  /** The cells of the sample's rows that have a URL. */
  sampleRows: string[][];
}

interface SampleRow {
  row: number;
  cells: string[];
  /** How many cells are not empty. */
  filled: number;
  /** Index of the first cell that holds a URL, or -1. */
  urlAt: number;
  startsWithQuote: boolean;
}

/** The sample as it reads with one delimiter. */
interface ParsedSample {
  delimiter: string;
  header: SampleRow | undefined;
  body: SampleRow[];
  urlRows: SampleRow[];
}

const DELIMITERS = ['\t', ';', '|', ','];
const SEPARATOR_LINE = /^"?sep=([^"])"?[,;\t ]*$/i;
/** Excel's own limit. It bounds the work that a line of a million commas can cause. */
const MOST_COLUMNS = 16_384;
const MOST_TITLE_ROWS_WITH_URLS = 3;

const NUMBER = /^[-+]?\d[\d.,]*%?$/;
/** A comment, or a URL gone wrong: `n/a`, `admin/login`, `page.html`. */
const NOT_A_LABEL = /^#.|^[^\s/]*\/\S*$|^[^\s.]+\.[a-z]{3,4}$/;
/**
 * Typical of a table's cell, and rare after a comma in a URL: nothing, a percentage, a date, TRUE
 * or FALSE, or a capitalised phrase.
 */
const TABLE_VALUE = /^(?:|[\d.,]+ ?%|\d{4}-\d\d-\d\d(?:[T ].*)?|TRUE|FALSE|\p{Lu}[^/=]* [^/=]+)$/u;
const HOME_PAGE = /^(?:\w+:\/\/)?[^/?]*\/?$/;
/** A folder or a page: a URL that seems to have come to its end. */
const FINISHED_URL = /^[^?]*(?:\/|\.html?|\.php|\.aspx?|\.pdf)$/;
/** As in `/map/@40.7,-74.0`, where a longitude follows. */
const LATITUDE = /[/@=]-?\d+\.\d+$/;
/** The evidence for a table when the lines make equal sense as whole URLs and as rows of cells. */
const AMBIGUOUS = 0.5;

/** Finds the layout of a table from its first lines. Returns nothing for one URL a line. */
export function findTableLayout(sample: string[], column?: string): TableLayout | undefined {
  const declared = SEPARATOR_LINE.exec(sample[0] ?? '')?.[1];
  const parsed = declared
    ? read(['', ...sample.slice(1)], declared, column)
    : likeliestTable(sample, column);
  return parsed && layoutOf(parsed, column, declared ? 1 : 0);
}

/** Finds the layout of a sheet from its first rows. As with tabs, no URL can spill into the next cell. */
export function findSheetLayout(sample: TableRecord[], column?: string): TableLayout {
  return {
    ...layoutOf(parseSample(sample, '\t', column), column, 0),
    width: Infinity,
    isSheet: true,
  };
}

function layoutOf(
  parsed: ParsedSample,
  column: string | undefined,
  rowsAbove: number,
): TableLayout {
  const { delimiter, header, body, urlRows } = parsed;
  const bodyCells = body.map(({ cells }) => cells);
  const filled = new Set<number>();
  for (const { cells } of header ? [header, ...urlRows] : urlRows) {
    for (const [index, cell] of cells.entries()) if (cell !== '') filled.add(index);
  }
  const columns = [...filled].sort((a, b) => a - b);
  const widths = sortedWidths(urlRows);
  return {
    delimiter,
    headerRow: header?.row ?? rowsAbove,
    header: header?.cells ?? [],
    column: header || body.length > 0 ? chooseColumn(header?.cells ?? [], bodyCells, column) : 0,
    width: widthOf(parsed),
    usualWidth: Math.min(widths[widths.length >> 1] ?? 0, (columns.at(-1) ?? 0) + 1),
    filledColumns: columns,
    sampleRows: urlRows.map(({ cells }) => cells),
  };
}

const sortedWidths = (rows: SampleRow[]) =>
  rows.map(({ cells }) => cells.length).sort((a, b) => a - b);

function widthOf({ delimiter, header, urlRows }: ParsedSample): number {
  if (header && header.cells.length > 1) return header.cells.length;
  // No URL holds a tab.
  if (delimiter === '\t') return Infinity;
  const widths = sortedWidths(urlRows);
  return widths[(widths.length - 1) >> 1] ?? Infinity;
}

function likeliestTable(sample: string[], column: string | undefined): ParsedSample | undefined {
  const candidates = DELIMITERS.filter((delimiter) =>
    sample.some((line) => line.includes(delimiter)),
  )
    .map((delimiter) => read(sample, delimiter, column))
    .map((parsed) => ({ parsed, evidence: tableEvidence(parsed, column) }))
    .filter(({ evidence }) => evidence > 0);
  // In a tie, shorter URLs win: the wrong delimiter leaves other cells stuck to the URL.
  candidates.sort((a, b) => b.evidence - a.evidence || urlLength(a.parsed) - urlLength(b.parsed));
  const [best] = candidates;
  if (best?.evidence === AMBIGUOUS) {
    const { delimiter, urlRows } = best.parsed;
    throw ambiguousLayout(`"${delimiter}"`, urlRows.find(({ cells }) => cells.length > 1)?.row);
  }
  return best?.parsed;
}

function read(sample: string[], delimiter: string, column: string | undefined): ParsedSample {
  const readRecord = recordReader(delimiter);
  const records: TableRecord[] = [];
  for (let start = 0, row = 1; start < sample.length; row++) {
    const line = sample[start] ?? '';
    const record = readRecord(sample, start, true);
    start += record?.lineCount ?? 1;
    if (record) records.push({ ...record, row, line });
  }
  return parseSample(records, delimiter, column);
}

function parseSample(
  records: TableRecord[],
  delimiter: string,
  column: string | undefined,
): ParsedSample {
  const rows: SampleRow[] = [];
  for (const record of records) {
    const { row, line } = record;
    if (isBlank(line) || isDecoration(line.trim())) continue;
    const cells = record.cells.slice(0, MOST_COLUMNS).map((cell) => cell.trim());
    if (isCommentRow(line, cells)) continue;
    // A broken quote runs to the end of the line, so that cell says nothing about the layout.
    if (record.badQuote) cells.pop();
    const filled = cells.filter((cell) => cell !== '').length;
    const urlAt = cells.findIndex(looksLikeUrl);
    rows.push({ row, cells, filled, urlAt, startsWithQuote: line.startsWith('"') });
  }
  const header = findHeader(rows, column);
  const body = rows.filter(({ row }) => row > (header?.row ?? 0));
  return { delimiter, header, body, urlRows: body.filter(({ urlAt }) => urlAt !== -1) };
}

/** The header is the row above the URLs that fills most of their columns. A title fills fewer. */
function findHeader(rows: SampleRow[], column: string | undefined): SampleRow | undefined {
  const urlRows = rows.filter(({ urlAt }) => urlAt !== -1);
  const dataWidth = Math.max(...(urlRows.length > 0 ? urlRows : rows).map(({ filled }) => filled));
  let best: SampleRow | undefined;
  let bestScore = 0;
  for (const candidate of rows) {
    if (candidate.urlAt !== -1) continue;
    const urlRowsAbove = urlRows.filter(({ row }) => row < candidate.row);
    const isNamed = namesUrlColumn(candidate, column);
    const isEligible = isNamed
      ? areTitles(urlRowsAbove, candidate)
      : urlRowsAbove.length === 0 && isAllLabels(candidate);
    const coverage = Math.min(candidate.filled, dataWidth);
    const score = coverage * 4 + (isNamed ? 2 : 0) + (candidate.filled === dataWidth ? 1 : 0);
    // In a tie the first row wins: a later one may be a bad row, which must be reported.
    if (isEligible && score > bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

function namesUrlColumn({ cells }: SampleRow, column: string | undefined): boolean {
  return cells.some(
    (cell) =>
      isUrlHeader(cell) || (column !== undefined && !NUMBER.test(cell) && isSameName(cell, column)),
  );
}

function isAllLabels({ cells, filled }: SampleRow): boolean {
  return (
    filled > 1 && !NOT_A_LABEL.test(cells[0] ?? '') && !cells.some((cell) => NUMBER.test(cell))
  );
}

/** A title may hold the site's address, as in `Property:,https://example.com/`. */
function areTitles(rows: SampleRow[], header: SampleRow): boolean {
  return (
    rows.length <= MOST_TITLE_ROWS_WITH_URLS &&
    rows.every(({ filled, urlAt }) =>
      isUrlHeader(header.cells[urlAt] ?? '')
        ? filled === 1 && header.filled > 1
        : filled <= 2 && urlAt > 0,
    )
  );
}

/**
 * How sure it is that the delimiter separates cells, from 0 (not at all) to 4. URLs have commas,
 * semicolons and pipes of their own, so the same number on every line proves nothing.
 */
function tableEvidence(parsed: ParsedSample, column: string | undefined): number {
  const { delimiter, header, body, urlRows } = parsed;
  const rows = urlRows.length > 0 ? urlRows : body;
  const most = (test: (row: SampleRow) => boolean) => rows.filter(test).length * 2 > rows.length;

  if (header && header.cells.length > 1) {
    if (namesUrlColumn(header, column)) return 4;
    if (most(({ cells }) => cells.length === header.cells.length)) return 3;
  }
  if (urlRows.length === 0 || !most(({ cells }) => cells.length > 1)) return 0;
  // Tabs that only indent or trail a URL are white space.
  if (delimiter === '\t') return urlRows.some(({ filled }) => filled > 1) ? 2 : 0;
  if (most(({ urlAt, startsWithQuote }) => urlAt > 0 || startsWithQuote)) return 2;
  // From here on, lines start with a URL and may be one whole URL. Under a one-cell header, they are.
  if (header?.cells.length === 1) return 0;
  const width = urlRows[0]?.cells.length;
  const isEven = most(({ cells }) => cells.length === width);
  const evidence = isEven ? evidenceOfValues(urlRows, delimiter) : 0;
  return column !== undefined && NUMBER.test(column) ? Math.max(evidence, 1) : evidence;
}

/** How sure it is that what follows the URLs is no part of them. */
function evidenceOfValues(rows: SampleRow[], delimiter: string): number {
  // If over a tenth of the lines lack the delimiter, the others have it as part of their URLs.
  if (rows.filter(({ cells }) => cells.length === 1).length * 10 > rows.length) return 0;
  // Queries hold lists of anything: `?size=200,400`.
  if (rows.every(({ cells }) => cells[0]?.includes('?'))) return 0;
  const mostHave = (isValue: (cell: string, url: string) => boolean) =>
    rows.filter(({ cells: [url = '', ...rest] }) => rest.some((cell) => isValue(cell, url)))
      .length *
      2 >
    rows.length;
  // A URL can continue after such an ending only with a parameter, as in `/cart.php;jsessionid=1`.
  const someEndAt = (ending: RegExp) =>
    rows.some(({ cells: [url = '', next = '='] }) => ending.test(url) && !next.includes('='));

  const isClearlyTable =
    rows.every(({ cells }) => cells.slice(1).some((cell) => HTTP_STATUS.test(cell))) ||
    rows.every(({ cells: [url = '', next = ''] }) => url[0] === '/' && next[0] === '/') ||
    mostHave(
      (cell, url) => TABLE_VALUE.test(cell) || (!url.includes('?') && /^https?:\/\//.test(cell)),
    ) ||
    someEndAt(HOME_PAGE);
  // A single line could look like this by chance.
  if (isClearlyTable) return rows.length > 1 ? 2 : AMBIGUOUS;
  // Commas are common in URLs, so with them only a whole column of figures raises a doubt.
  const hasNumbers =
    delimiter === ','
      ? rows.length > 1 && rows.every(isUrlAndFigures)
      : mostHave((cell) => NUMBER.test(cell));
  return hasNumbers || someEndAt(FINISHED_URL) ? AMBIGUOUS : 0;
}

function isUrlAndFigures({ cells: [url = '', ...rest] }: SampleRow): boolean {
  return rest.length > 0 && rest.every((cell) => NUMBER.test(cell)) && !LATITUDE.test(url);
}

function urlLength({ urlRows }: ParsedSample): number {
  const total = urlRows.reduce((sum, { cells, urlAt }) => sum + (cells[urlAt]?.length ?? 0), 0);
  return urlRows.length > 0 ? total / urlRows.length : Number.MAX_SAFE_INTEGER;
}
