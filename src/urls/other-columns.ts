import { looksLikeUrl } from './cells.ts';
import type { TableLayout } from './layout.ts';
import { listNote } from './messages.ts';
import type { ListedUrl, ListTable, ReaderOptions, TableRecord } from './row-reader.ts';
import { chooseWeightColumn } from './weight-column.ts';
import { Weights } from './weights.ts';

/** Gives each row of a table its other cells and its weight. */
export class OtherColumns {
  private readonly table: ListTable;
  private readonly indexes: number[];
  private readonly weightIndex: number;
  private readonly weights: Weights | undefined;
  private readonly options: ReaderOptions;
  private hasNotedLaterTable = false;

  constructor({ header, column, filledColumns }: TableLayout, options: ReaderOptions) {
    const firstIndexOf = new Map(filledColumns.toReversed().map((index) => [header[index], index]));
    const nameOf = (index: number) => {
      const name = header[index];
      if (!name) return `Column ${index + 1}`;
      return firstIndexOf.get(name) === index ? name : `${name} (column ${index + 1})`;
    };
    const width = (filledColumns.at(-1) ?? 0) + 1;
    const weightIndex = chooseWeightColumn(header, width, options);
    const weightColumn = weightIndex === undefined ? undefined : nameOf(weightIndex);
    this.indexes = filledColumns.filter((index) => index !== column);
    this.table = { columns: this.indexes.map(nameOf), weightColumn };
    this.weightIndex = weightIndex ?? -1;
    this.weights =
      weightColumn === undefined ? undefined : new Weights(weightColumn, options.onBadWeight);
    this.options = options;
  }

  /** `laterTableRow` is set below the first table of an Analytics export. */
  addTo(listed: ListedUrl, record: TableRecord, laterTableRow: number | undefined): void {
    const { cells, labels, numbers } = record;
    const textAt = (index: number) => (labels?.[index] ?? cells[index] ?? '').trim();
    listed.cells = this.indexes.map(textAt);
    listed.table = this.table;
    // A total under a label that is not known is a bad row, and must not count either.
    if (!this.weights || listed.problem !== undefined || !looksLikeUrl(listed.url)) return;
    const number = numbers?.[this.weightIndex];
    if (laterTableRow !== undefined) {
      if (!this.hasNotedLaterTable)
        this.options.onNote?.(listNote('later-table', { row: laterTableRow }));
      this.hasNotedLaterTable = true;
      listed.weight = 0;
    } else if (number !== undefined && number >= 0) listed.weight = number;
    else this.weights.weigh(listed, textAt(this.weightIndex));
  }

  /** Takes each batch when its rows are complete, and gives those that are ready to go on. */
  release(batch: ListedUrl[], isLast: boolean): ListedUrl[] {
    return this.weights?.release(batch, isLast) ?? batch;
  }
}
