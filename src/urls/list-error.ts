import { recognizeAcrossCopies } from '../common/across-copies.ts';
import { listed, shortened } from '../common/words.ts';

const MAX_COLUMNS_NAMED = 20;

const quoted = (columns: readonly string[]) =>
  listed(
    columns.map((name) => `"${shortened(name, 60)}"`),
    MAX_COLUMNS_NAMED,
  );

type Columns = { columns: string[] };

const GIVE_A_LIST = 'Give a text file with one URL a line, or a CSV or TSV export.';

const OTHER_FORMATS = {
  zip: 'an Excel workbook (.xlsx) or another zip archive. Save the sheet as "CSV UTF-8", or unzip the archive and give the CSV file in it.',
  office: 'an Excel workbook (.xls) or another Office file. Save the sheet as "CSV UTF-8".',
  gzip: 'compressed twice with gzip. Unpack it first, for example with gunzip.',
  pdf: `a PDF document. ${GIVE_A_LIST}`,
  binary:
    'a binary file, or UTF-16 without a byte order mark. Save it as UTF-8 text or "CSV UTF-8".',
  'copied-xml': 'XML that was copied from a browser window. Save the file itself, or give its URL.',
  xml: `XML. ${GIVE_A_LIST}`,
  html: `HTML. ${GIVE_A_LIST}`,
  rtf: `rich text (RTF). ${GIVE_A_LIST}`,
  json: `JSON. ${GIVE_A_LIST}`,
};

const otherFormat = ({ format }: { format: keyof typeof OTHER_FORMATS }) =>
  `The URL list is ${OTHER_FORMATS[format]}`;

const MESSAGES = {
  empty: () =>
    'The URL list is empty: it has no rows of data. Give one URL or path a line, or a CSV or TSV export.',
  'not-text': otherFormat,
  'not-a-list': otherFormat,
  'broken-gzip': () => 'The URL list is gzip that is damaged or cut short.',
  'line-too-long': ({ line }: { line: number }) =>
    `Line ${line} of the URL list is longer than the limit of 1,000,000 characters. Put each URL on a line of its own.`,
  'no-url-column': ({ columns }: Columns) =>
    `No column of the URL list holds URLs or paths. Its columns are ${quoted(columns)}.`,
  'unknown-column': ({ wanted, columns }: Columns & { wanted: string }) =>
    `The URL list has no column "${wanted}". Its columns are ${quoted(columns)}.`,
  'ambiguous-column': ({ columns }: Columns) =>
    `The URL list has several columns that could hold the URLs: ${quoted(columns)}.`,
  'ambiguous-layout': ({ separator, row }: { separator: string; row: number | undefined }) =>
    `The URL list has no header, so the ${separator} in row ${row} could be part of the URL or the end of it. If each line is a whole URL, put the line URL above them.`,
  'column-of-sitemap': () => 'The URL list is a sitemap, which has no columns.',
  'sitemap-index': () => 'This is a sitemap index: it lists other sitemaps, not pages.',
  'no-pages': () => 'No URLs were found in the sitemap.',
};

type Messages = typeof MESSAGES;

/** The list as a whole cannot be read. */
export class UrlListError<Code extends keyof Messages = keyof Messages> extends Error {
  override readonly name = 'UrlListError';
  readonly code: Code;
  /** For errors about columns: values that the `column` option accepts. */
  readonly candidates: string[] | undefined;

  constructor(code: Code, ...[values]: Parameters<Messages[Code]>) {
    super(MESSAGES[code](values as never));
    this.code = code;
    this.candidates = (values as Partial<Columns>)?.columns;
  }
}
recognizeAcrossCopies(UrlListError, 'UrlListError');

export const ambiguousLayout = (separator: string, row: number | undefined) =>
  new UrlListError('ambiguous-layout', { separator, row });
