import {
  includesAny,
  isCommentRow,
  presentIn,
  SIGNS_OF_TEXT_PROBLEM,
  startsLikeUrl,
  textProblem,
  trimmed,
} from './cells.ts';
import { ExporterRows, isDecoration } from './exporter-rows.ts';
import { findTableLayout, type TableLayout } from './layout.ts';
import { batchOfLines } from './lines.ts';
import { type CsvRecord, parseSimpleRows, recordReader } from './records.ts';
import type { ListedUrl, ReaderOptions, RowReader } from './row-reader.ts';

/** Reads the URL column of a CSV or TSV file. Returns nothing if `sample` is not a table. */
export function tableReader(
  sample: string[],
  { column, skip }: ReaderOptions,
): RowReader | undefined {
  const layout = findTableLayout(sample, column);
  if (!layout) return undefined;
  const readRecord = recordReader(layout.delimiter);
  const exporterRows = new ExporterRows(sample, layout.header, layout.column);
  let lastDataRow = layout.headerRow;
  let unfinished: string[] = [];
  let row = 0;
  return (newLines, isLast) => {
    const batch =
      unfinished.length > 0 ? batchOfLines(unfinished.concat(newLines.lines)) : newLines;
    const { lines } = batch;
    const urls: ListedUrl[] = [];
    const simpleRows = parseSimpleRows(batch, layout.delimiter);
    const signs = presentIn(batch.text, SIGNS_OF_TEXT_PROBLEM);
    let start = 0;
    while (start < lines.length) {
      const line = lines[start] ?? '';
      const cells = simpleRows?.[start];
      const record = cells ? { cells, lineCount: 1 } : readRecord(lines, start, isLast);
      if (!record) break;
      start += record.lineCount;
      row++;
      const url = trimmed(record.cells[layout.column] ?? '');
      const isOrdinary = startsLikeUrl(url) && !exporterRows.isInOtherTable;
      if (!isOrdinary && isDecoration(line.trim())) {
        skip();
        continue;
      }
      if (row <= layout.headerRow || isCommentRow(line, record.cells)) continue;
      if (url === '' && !record.cells.some(isFilled)) continue;
      const followsGap = row > lastDataRow + 1;
      lastDataRow = row;
      if (!isOrdinary && !record.badQuote && exporterRows.has(url, record.cells, followsGap)) {
        skip();
        continue;
      }
      const problem =
        rowProblem(url, record, layout) ?? (includesAny(url, signs) ? textProblem(url) : undefined);
      urls.push(problem === undefined ? { row, url } : { row, url, problem });
    }
    unfinished = lines.slice(start);
    return urls;
  };
}

function rowProblem(url: string, record: CsvRecord, layout: TableLayout): string | undefined {
  const { cells, badQuote, lineCount } = record;
  if (badQuote === 'unclosed') return 'a quote is opened and not closed';
  // A title such as `"Best" shoes` does no harm once the URL has been read.
  if (badQuote === 'stray' && cells.findIndex(hasQuote) <= layout.column) {
    return 'a quoted cell has text after its closing quote';
  }
  if (url === '') return 'the URL cell is empty';
  if (cells.length > layout.width && cells.slice(layout.width).some(isFilled)) {
    return `the row has ${cells.length} cells and the table has ${layout.width}; put quotes around a cell that contains the separator`;
  }
  if (lineCount > 1 && url.includes('\n')) return 'the URL cell has several lines';
  return undefined;
}

function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

function hasQuote(cell: string): boolean {
  return cell.includes('"');
}
