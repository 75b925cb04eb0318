import { peek, unpacked } from '../common/bytes.ts';
import { CUT_SHORT, GzipError } from '../common/gzip-error.ts';
import { messageOf } from '../common/message-of.ts';

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const LONGEST_SIGNATURE = 4;
const OTHER_FORMATS = [
  ['BZh', 'it is compressed with bzip2. Pipe it through bzcat'],
  ['\xfd7zX', 'it is compressed with xz. Pipe it through xzcat'],
  ['\x28\xb5\x2f\xfd', 'it is compressed with zstd. Pipe it through zstdcat'],
  ['PK\x03\x04', 'it is a zip archive. Unpack it first'],
  ['\xff\xfe', 'it is UTF-16. Save it as UTF-8'],
  ['\xfe\xff', 'it is UTF-16. Save it as UTF-8'],
] as const;

/** A log that cannot be read to its end. The message says why. */
export class BrokenLog extends Error {}

/** One character for each byte: the quickest decoding, and it loses nothing. */
const textOf = ({ buffer, byteOffset, length }: Uint8Array) =>
  Buffer.from(buffer, byteOffset, length).toString('latin1');

/** Passes on a log's bytes as text, unpacked if they are gzipped. */
export async function readBytes(name: string, chunks: Chunks, take: (text: string) => void) {
  const { head, whole, close } = await peek(failingAsLog(chunks), LONGEST_SIGNATURE);
  try {
    const start = textOf(head);
    const [, problem] = OTHER_FORMATS.find(([signature]) => start.startsWith(signature)) ?? [];
    if (problem) throw new BrokenLog(`Cannot read ${name}: ${problem}.`);
    for await (const chunk of unpacked(whole)) take(textOf(chunk));
  } catch (error) {
    if (!(error instanceof GzipError)) throw error;
    const fault = error.message === CUT_SHORT ? 'is cut short' : `is damaged (${error.message})`;
    throw new BrokenLog(`The archive ${name} ${fault}. The lines before that point are counted.`);
  } finally {
    await close();
  }
}

async function* failingAsLog(chunks: Chunks): AsyncGenerator<Uint8Array> {
  try {
    yield* chunks;
  } catch (error) {
    throw new BrokenLog(messageOf(error));
  }
}
