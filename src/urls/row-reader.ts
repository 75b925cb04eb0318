import type { LineBatch } from './lines.ts';

export interface ListedUrl {
  /** From 1, as a spreadsheet numbers it: a cell with line breaks does not add rows. */
  row: number;
  /** The cell as typed, trimmed. It may be anything: validating it is the caller's job. */
  url: string;
  /** Why the row cannot be read. Report it instead of using `url`. */
  problem?: string;
}

export interface ReaderOptions {
  readonly column: string | undefined;
  /** Called for each row that is left out because an exporter wrote it. */
  readonly skip: () => void;
}

/** Takes every line of a list, in order and in batches of any size. */
export type RowReader = (batch: LineBatch, isLast: boolean) => ListedUrl[];
