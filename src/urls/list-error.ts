export type UrlListErrorCode =
  | 'empty'
  | 'not-text'
  | 'not-a-list'
  | 'line-too-long'
  | 'no-url-column'
  | 'ambiguous-layout'
  | 'ambiguous-column'
  | 'unknown-column';

/** The list as a whole cannot be read. The message names the cause and the fix. */
export class UrlListError extends Error {
  override readonly name = 'UrlListError';
  readonly code: UrlListErrorCode;
  /** For errors about columns: values that the `column` option accepts. */
  readonly candidates?: string[];

  constructor(code: UrlListErrorCode, message: string, candidates?: string[]) {
    super(message);
    this.code = code;
    if (candidates) this.candidates = candidates;
  }
}

export function ambiguousLayout(separator: string, row: number | undefined): UrlListError {
  return new UrlListError(
    'ambiguous-layout',
    `The URL list has no header, so the ${separator} in row ${row} could be part of the URL or the end of it. If the list is a table, use --column 1. If each line is a whole URL, put the line URL above them.`,
  );
}
