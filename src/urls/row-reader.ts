import type { LineBatch } from './lines.ts';

export interface ListedUrl {
  /** From 1, as a spreadsheet numbers it: a cell with line breaks does not add rows. */
  row: number;
  /** The cell as typed, trimmed. It may be anything: validating it is the caller's job. */
  url: string;
  /** Why the row cannot be read. Report it instead of using `url`. */
  problem?: string;
  /** With the `columns` option: its value in the weight column. A blank cell is 0. */
  weight?: number;
  /** With the `columns` option: its other cells, as text, one for each of `table.columns`. */
  cells?: readonly string[];
  /** With the `columns` option, if the list is a table. All its rows share one object. */
  table?: ListTable;
}

export interface ListTable {
  /** The headers of all columns but that of the URLs. */
  readonly columns: readonly string[];
  /** The header of the column that gives `weight`, as the file spells it. */
  readonly weightColumn: string | undefined;
}

export interface ReaderOptions {
  readonly column: string | undefined;
  /** Called for each row that is left out because an exporter wrote it. */
  readonly skip: () => void;
}

/** Takes every line of a list, in order and in batches of any size. */
export type RowReader = (batch: LineBatch, isLast: boolean) => ListedUrl[];
