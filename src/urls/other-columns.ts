import { looksLikeUrl } from './cells.ts';
import type { TableLayout } from './layout.ts';
import { UrlListError } from './list-error.ts';
import { type ListNote, listNote } from './messages.ts';
import { isComparisonHeader } from './periods.ts';
import type { ListedUrl, ListTable, ReaderOptions, TableRecord } from './row-reader.ts';
import { chooseWeightColumn, measureOf } from './weight-column.ts';
import { Weights } from './weights.ts';

const lettersOf = (label: string) =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[.\s]+/g, ' ')
    .trim();

/** Gives each row of a table its other cells and its weight. */
export class OtherColumns {
  private readonly table: ListTable;
  private readonly indexes: number[];
  private readonly weightIndex: number;
  private readonly weights: Weights | undefined;
  private readonly options: ReaderOptions;
  private readonly layout: TableLayout;
  private readonly comparisonIndex: number;
  /** In a comparison with a row for each period: the one that gives weights. */
  private period: string | undefined;
  private hasTraffic = false;
  private readonly noted = new Set<ListNote['code']>();

  constructor(layout: TableLayout, options: ReaderOptions) {
    const { header, column, filledColumns } = layout;
    const firstIndexOf = new Map(filledColumns.toReversed().map((index) => [header[index], index]));
    const nameOf = (index: number) => {
      const name = header[index];
      if (!name) return `Column ${index + 1}`;
      return firstIndexOf.get(name) === index ? name : `${name} (column ${index + 1})`;
    };
    const weightIndex = chooseWeightColumn(layout, options);
    const weightColumn = weightIndex === undefined ? undefined : nameOf(weightIndex);
    this.indexes = filledColumns.filter((index) => index !== column);
    const measure = measureOf(header[weightIndex ?? -1] ?? '');
    this.table = { columns: this.indexes.map(nameOf), weightColumn, measure };
    this.weightIndex = weightIndex ?? -1;
    this.weights =
      weightColumn === undefined ? undefined : new Weights(weightColumn, options.onBadWeight);
    this.options = options;
    this.layout = layout;
    this.comparisonIndex = header.findIndex(isComparisonHeader);
  }

  /** `laterTableRow` is set below the first table of an Analytics export. */
  addTo(listed: ListedUrl, record: TableRecord, laterTableRow: number | undefined): void {
    const { cells, labels, numbers } = record;
    const textAt = (index: number) => (labels?.[index] ?? cells[index] ?? '').trim();
    listed.cells = this.indexes.map(textAt);
    listed.table = this.table;
    // A total under a label that is not known is a bad row, and must not count either.
    if (!this.weights || listed.problem !== undefined || !looksLikeUrl(listed.url)) return;
    if (laterTableRow !== undefined) {
      this.noteOnce(listNote('later-table', { row: laterTableRow }));
      return;
    }
    if (this.comparisonIndex !== -1 && !this.isOfFirstPeriod(textAt(this.comparisonIndex))) return;
    const { isSheet, usualWidth: usual } = this.layout;
    const number = numbers?.[this.weightIndex];
    if (!isSheet && cells.length < usual) {
      const { row } = record;
      this.options.onBadWeight(new UrlListError('short-row', { row, count: cells.length, usual }));
    } else if (number !== undefined && number >= 0) listed.weight = number;
    else this.weights.weigh(listed, textAt(this.weightIndex));
  }

  /** A row of "% change" is of no period. */
  private isOfFirstPeriod(label: string): boolean {
    if (label.includes('%')) return false;
    this.period ??= label;
    if (label === this.period || lettersOf(label) === lettersOf(this.period)) return true;
    const column = this.layout.header[this.comparisonIndex] ?? '';
    this.noteOnce(listNote('period-chosen', { column, period: this.period }));
    return false;
  }

  private noteOnce(note: ListNote): void {
    if (!this.noted.has(note.code)) this.options.onNote?.(note);
    this.noted.add(note.code);
  }

  /** Takes each batch when its rows are complete, and gives those that are ready to go on. */
  release(batch: ListedUrl[], isLast: boolean): ListedUrl[] {
    const ready = this.weights?.release(batch, isLast) ?? batch;
    const column = this.table.weightColumn;
    if (column === undefined) return ready;
    this.hasTraffic ||= ready.some(({ weight }) => weight);
    if (isLast && !this.hasTraffic) this.noteOnce(listNote('no-weights', { column }));
    return ready;
  }
}
