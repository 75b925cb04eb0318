import { csvPrinter } from '../../../../src/report/check-csv.ts';
import { type Filter, filterRows, type Grid, urlAt, verdictAt } from './grid.ts';

const ROWS_OF_PART = 1000;

/** The rows that the filter shows, a line for each URL and crawler. */
export function exportCsv({ grid, filter }: { grid: Grid; filter: Filter }): Blob {
  const printer = csvPrinter(false);
  const { rows } = filterRows(grid, filter);
  // Without the mark, Excel reads UTF-8 as a legacy encoding.
  const parts: (string | Blob)[] = ['\ufeff'];
  for (let first = 0; first < rows.length; first += ROWS_OF_PART) {
    const batch = Array.from(rows.subarray(first, first + ROWS_OF_PART)).flatMap((row) => {
      const url = urlAt(grid, row);
      return grid.agents.map((agent, column) => ({ url, agent, ...verdictAt(grid, row, column) }));
    });
    parts.push(new Blob([printer.print(batch)]));
  }
  return new Blob([...parts, printer.end()], { type: 'text/csv' });
}
