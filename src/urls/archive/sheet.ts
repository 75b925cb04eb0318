import { isUrlHeader, looksLikeUrl, trimmed } from '../cells.ts';
import { LONGEST_LINE } from '../lines.ts';
import { UrlListError } from '../list-error.ts';
import type { TableRecord } from '../row-reader.ts';
import { asNumber, type CellFormat } from './cell-formats.ts';
import { MAX_COLUMNS, MAX_LINKED_CELLS, overLimit } from './limits.ts';
import {
  type Attributes,
  RichText,
  relationshipId,
  streamXml,
  unescaped,
  type XmlHandler,
} from './xml.ts';
import type { ZipFile } from './zip.ts';

/** The targets of hyperlinks, by `keyOf` their cell. */
type Links = ReadonlyMap<number, string>;

interface SheetContext {
  readonly strings: readonly string[];
  readonly formats: readonly (CellFormat | undefined)[];
  readonly links: Links | undefined;
  /** The workbook asks to be calculated when opened, and may have 0 in place of each result. */
  readonly isUncalculated: boolean;
}

/** The target is a text, a cell of the same row, or several of these joined with `&`. */
const TERM = /"((?:[^"]|"")*)"|\$?([A-Z]{1,3})\$?(\d+)/gi;
const HYPERLINK = new RegExp(
  `^\\s*HYPERLINK\\(\\s*((?:${TERM.source})(?:\\s*&\\s*(?:${TERM.source}))*)\\s*[,;)]`,
  'i',
);
const SUM_OF_COLUMN = /^(?:SUBTOTAL\(|SUM\(\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\))/i;
const LONGEST_FORMULA = 8192;
const CUT_SHORT = /(?:…|\.\.\.)$/;
const CODE_OF_A = 65;

const keyOf = (row: number, column: number) => row * 16_384 + column;
const rowOf = (reference: string) => Number(reference.replace(/^\D+/, ''));

/** `A1` is in column 0, and `AA1` in column 26. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= CODE_OF_A; at++) {
    column = column * 26 + (reference.charCodeAt(at) & 0x1f);
  }
  return column - 1;
}

/** Streams the rows that are not empty, as the same records that a CSV file gives. */
export async function* readSheet(part: ZipFile, context: SheetContext) {
  const reader = new SheetReader(context);
  for await (const _ of streamXml(part, reader)) yield reader.records.splice(0);
}

/** A sheet lists its links after its cells, so they take a pass of their own. */
export async function readLinks(part: ZipFile, targetOf: (id: string) => string | undefined) {
  const links = new Map<number, string>();
  let count = 0;
  function open(name: string, attributes: Attributes): void {
    const target = name === 'hyperlink' && targetOf(relationshipId(attributes));
    if (!target) return;
    const [first = '', last = first] = (attributes.ref ?? '').split(':');
    const [left, right, bottom] = [columnOf(first), columnOf(last), rowOf(last)];
    for (let row = rowOf(first); row <= bottom && left <= right; row++) {
      for (let column = left; column <= right; column++) {
        if (++count > MAX_LINKED_CELLS) throw overLimit(MAX_LINKED_CELLS, 'cells with a link');
        links.set(keyOf(row, column), target);
      }
    }
  }
  for await (const _ of streamXml(part, { open }));
  return links;
}

class SheetReader implements XmlHandler {
  readonly records: TableRecord[] = [];
  private readonly context: SheetContext;
  private readonly richText = new RichText();
  private record: TableRecord = { row: 0, line: '', cells: [] };
  private characters = 0;
  private column = -1;
  private cell: Attributes = {};
  private value = '';
  private formula: string | undefined;

  constructor(context: SheetContext) {
    this.context = context;
  }

  open(name: string, attributes: Attributes): void {
    // Rows and cells may leave out their place, and then follow the one before.
    if (name === 'c') {
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
      this.cell = attributes;
      this.value = '';
      this.formula = undefined;
    } else if (name === 'row') {
      this.record = { row: Number(attributes.r) || this.record.row + 1, line: '', cells: [] };
      this.column = -1;
      this.characters = 0;
    } else this.richText.open(name);
  }

  close(name: string, text: string): void {
    if (name === 'v') this.value = text;
    else if (name === 'c') this.addCell();
    else if (name === 'f') this.formula = text;
    else if (name !== 'row') this.richText.close(name, text);
    else if (this.record.cells.length > 0) {
      this.record.line = this.record.cells.join('\t');
      this.records.push(this.record);
    }
  }

  private addCell(): void {
    const { record, column } = this;
    const text = this.textOfCell();
    const link = this.linkInFormula() ?? this.context.links?.get(keyOf(record.row, column));
    const cell = link !== undefined && standsForLink(text, link) ? link : text;
    if (cell === '') return;
    if (column < 0) throw new UrlListError('broken-zip');
    if (column >= MAX_COLUMNS) throw overLimit(MAX_COLUMNS, 'columns');
    this.characters += cell.length;
    if (this.characters > LONGEST_LINE) throw overLimit(LONGEST_LINE, 'characters in a row');
    while (record.cells.length < column) record.cells.push('');
    record.cells[column] = cell;
    if (this.formula && SUM_OF_COLUMN.test(this.formula)) record.sumsColumn = true;
    if (cell === text) return;
    record.labels ??= [];
    record.labels[column] = text;
  }

  private textOfCell(): string {
    const { value, formula } = this;
    const { t: type = 'n', s: style } = this.cell;
    if (type === 'inlineStr') return this.richText.take() || unescaped(value);
    // Scripts save formulas that were never calculated. Such a cell must not pass for a blank one.
    if (value === '') return formula === undefined || type === 'str' ? '' : `=${formula}`;
    if (formula && value === '0' && this.context.isUncalculated) return `=${formula}`;
    if (type === 's') {
      const text = this.context.strings[Number(value)];
      if (text === undefined) throw new UrlListError('broken-zip');
      return text;
    }
    if (type === 'b') return value === '0' || value === 'false' ? 'FALSE' : 'TRUE';
    const number = type === 'n' ? Number(value) : Number.NaN;
    if (!Number.isFinite(number)) return unescaped(value);
    const format = this.context.formats[Number(style ?? 0)];
    if (format) return format(number);
    if (!Number.isInteger(number)) {
      this.record.numbers ??= [];
      this.record.numbers[this.column] = number;
    }
    return asNumber(number);
  }

  private linkInFormula(): string | undefined {
    const { formula, record } = this;
    if (!formula || formula.length > LONGEST_FORMULA) return undefined;
    const terms = [...(HYPERLINK.exec(formula)?.[1] ?? '').matchAll(TERM)];
    // A link to the URL in another cell adds nothing, but would make a second column of URLs.
    if (terms.every(([, text]) => text === undefined)) return undefined;
    const parts = terms.map(([, text, column = '', row]) => {
      if (text !== undefined) return text.replaceAll('""', '"');
      return Number(row) === record.row ? record.cells[columnOf(column)] : undefined;
    });
    return parts.includes(undefined) ? undefined : parts.join('');
  }
}

/** A URL that the cell shows comes first: a spreadsheet keeps the old link when it is retyped. */
function standsForLink(text: string, link: string): boolean {
  if (!/^https?:\/\//i.test(link)) return false;
  const shown = trimmed(text);
  if (!looksLikeUrl(shown)) return !isUrlHeader(shown);
  return CUT_SHORT.test(shown);
}
