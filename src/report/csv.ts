import Papa from 'papaparse';
import { printable } from './safe-text.ts';

export type Cell = string | number | boolean | null | undefined;

// The library's own test for a formula misses a cell with a line break.
const OPTIONS = { escapeFormulae: /^\s*[=+\-@]/ };

// A spreadsheet that splits at semicolons starts a cell after each, even between our quotes.
// Tabs and line breaks need no such care, since `printable` spells them out.
const SEMICOLON_BEFORE_FORMULA = /;(?=[\s"]*[=+\-@])/g;

const inert = (text: string) => printable(text).replace(SEMICOLON_BEFORE_FORMULA, ";'");

/** One line, without its end. What a spreadsheet would run as a formula gets a leading `'`. */
export function csvLine(cells: readonly Cell[]): string {
  const safe = cells.map((cell) => (typeof cell === 'string' ? inert(cell) : cell));
  return Papa.unparse([safe], OPTIONS);
}

/** Nothing in it to quote, to spell out, or for a spreadsheet to run. */
const PLAIN_CELL = /^(?:\w(?:[ \w./%:-]*[\w./%])?)?$/;

/** One cell of a long table, where a call to the library for each would take longer than all the rest. */
export function csvCell(cell: Cell): string {
  return typeof cell === 'string' && !PLAIN_CELL.test(cell) ? csvLine([cell]) : `${cell ?? ''}`;
}

export function csvTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return [header, ...rows].map((row) => `${csvLine(row)}\n`).join('');
}

// A URL with no quote, comma, space or byte order mark, and nothing that `printable` spells out.
// The usual characters have a range to themselves, since one range is the quickest to test.
const PLAIN_URL = /^[h/][--~]*(?:[!#-+\u00a1-\u2027\u2070-\ufefe\uff00-\uffff][--~]*)*$/;

/** The cell for a URL. Most need no quoting, and a call to the library costs as much as a verdict. */
export function csvUrlCell(url: string): string {
  if (!PLAIN_URL.test(url)) return csvLine([url]);
  return url.includes(';') ? inert(url) : url;
}
