import { GzipError, peek, unpacked } from '../common/bytes.ts';
import { LineSplitter } from '../common/line-splitter.ts';
import { messageOf } from '../common/message-of.ts';
import { LONGEST_SIGNATURE, signatureOf } from '../common/signatures.ts';
import { formatChooser, type LogFormats } from './format.ts';
import type { Ledger } from './ledger.ts';
import { type LogFinding, logFinding, OTHER_FORMATS } from './messages.ts';

/** Room for a request, a referrer and a header of 8 kB each, with every byte escaped. */
const MAX_LINE_BYTES = 131_072;
// A log may be of any length, so only its content can show that reading on is pointless.
const MAX_UNPARSED_LEADING_LINES = 100_000;
const MAX_UNBROKEN_MEGABYTES = 256;

const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

export interface LogFile {
  /** For messages and examples. */
  readonly name: string;
  /** Its bytes, gzipped or not, such as a stream. */
  readonly chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** Puts each line of a log in the ledger. If it stops before the end, it gives the reason. */
export async function readLog(
  log: LogFile,
  formats: LogFormats,
  ledger: Ledger,
): Promise<LogFinding | undefined> {
  const file = log.name;
  const read = formatChooser(formats);
  let hasReadLine = false;

  function addLine(written: string): void {
    ledger.line++;
    if (written.length > MAX_LINE_BYTES) {
      ledger.addUnreadable(written, logFinding('log-line-too-long', { limit: MAX_LINE_BYTES }));
      return;
    }
    // Where files were joined, any line may start with the mark.
    const line = written.charCodeAt(0) === 0xef ? written.replace(BYTE_ORDER_MARK, '') : written;
    const request = read(line);
    const problem = 'code' in request ? request : ledger.add(request);
    if (!problem) hasReadLine = true;
    else if (line.trim() !== '') ledger.addUnreadable(written, problem);
  }

  ledger.startFile(file);
  const splitter = new LineSplitter(MAX_LINE_BYTES);
  let stop: LogFinding | undefined;
  for await (const text of textOf(log)) {
    if (typeof text === 'string') splitter.write(text, addLine);
    else stop = text;
    if (splitter.unbroken > MAX_UNBROKEN_MEGABYTES * 1e6) {
      stop = logFinding('no-line-break', { file, megabytes: MAX_UNBROKEN_MEGABYTES });
    } else if (!hasReadLine && ledger.line > MAX_UNPARSED_LEADING_LINES) {
      stop = logFinding('no-readable-line', { file, limit: MAX_UNPARSED_LEADING_LINES });
    }
    if (stop) break;
  }
  addLine(splitter.unfinished);
  return stop;
}

/**
 * A log's text, unpacked, and last the reason if it cannot be read to its end. It has one character
 * for each byte: the quickest decoding, and one that loses nothing.
 */
export async function* textOf({
  name: file,
  chunks,
}: LogFile): AsyncGenerator<string | LogFinding> {
  async function* stream() {
    yield* chunks;
  }
  const bytes = stream();
  try {
    const { head, whole } = await peek(bytes, LONGEST_SIGNATURE);
    const format = signatureOf(head);
    if (isOtherFormat(format)) return yield logFinding('not-a-log', { file, format });
    for await (const { buffer, byteOffset, length } of unpacked(whole)) {
      yield Buffer.from(buffer, byteOffset, length).toString('latin1');
    }
  } catch (error) {
    const code = error instanceof GzipError ? 'broken-archive' : 'read-failed';
    yield logFinding(code, { file, reason: messageOf(error) });
  } finally {
    await bytes.return();
  }
}

const isOtherFormat = (signature = ''): signature is keyof typeof OTHER_FORMATS =>
  signature in OTHER_FORMATS;
