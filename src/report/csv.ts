import Papa from 'papaparse';
import { printable } from './safe-text.ts';

export type Cell = string | number | boolean | null | undefined;

// The library's own test for a formula misses a cell with a line break.
const OPTIONS = { escapeFormulae: /^\s*[=+\-@]/ };

/** One line, without its end. A cell that a spreadsheet would run as a formula gets a leading `'`. */
export function csvLine(cells: readonly Cell[]): string {
  const safe = cells.map((cell) => (typeof cell === 'string' ? printable(cell) : cell));
  return Papa.unparse([safe], OPTIONS);
}

export function csvTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return [header, ...rows].map((row) => `${csvLine(row)}\n`).join('');
}

// A URL with no quote, comma, space or byte order mark, and nothing that `printable` spells out.
// The usual characters have a range to themselves, since one range is the quickest to test.
const PLAIN_URL = /^[h/][--~]*(?:[!#-+\u00a1-\u2027\u2070-\ufefe\uff00-\uffff][--~]*)*$/;

/** The cell for a URL. Most need no quoting, and a call to the library costs as much as a verdict. */
export function csvUrlCell(url: string): string {
  return PLAIN_URL.test(url) ? url : csvLine([url]);
}
