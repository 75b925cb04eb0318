import { finished } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { messageOf } from '../../common/message-of.ts';

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const GZIP = '\x1f\x8b';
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

/** One character for each octet: the quickest decoding, and it loses nothing. */
const textOf = ({ buffer, byteOffset, length }: Uint8Array) =>
  Buffer.from(buffer, byteOffset, length).toString('latin1');

/** Passes on a log's octets as text, unpacked if they are gzipped. */
export async function readOctets(name: string, chunks: Chunks, take: (text: string) => void) {
  let unpacker: Unpacker | undefined;
  let isFirst = true;
  for await (const chunk of withWholeSignature(chunks)) {
    if (isFirst) {
      const start = textOf(chunk.subarray(0, LONGEST_SIGNATURE));
      const [, problem] = OTHER_FORMATS.find(([signature]) => start.startsWith(signature)) ?? [];
      if (problem) throw new BrokenLog(`Cannot read ${name}: ${problem}.`);
      if (start.startsWith(GZIP)) unpacker = new Unpacker(name, take);
      isFirst = false;
    }
    if (unpacker) await unpacker.write(chunk);
    else take(textOf(chunk));
  }
  await unpacker?.end();
}

async function* withWholeSignature(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array();
  try {
    for await (const chunk of chunks) {
      if (head) head = Buffer.concat([head, chunk]);
      if (head && head.length < LONGEST_SIGNATURE) continue;
      yield head ?? chunk;
      head = undefined;
    }
  } catch (error) {
    throw new BrokenLog(messageOf(error));
  }
  if (head) yield head;
}

/** Takes one chunk at a time, since a pipeline drops the last output of a truncated archive. */
class Unpacker {
  private readonly gunzip = createGunzip({ chunkSize: 1 << 16 });
  private readonly done: Promise<void>;
  private wake = () => {};

  constructor(name: string, take: (text: string) => void) {
    this.gunzip.on('data', (chunk: Buffer) => {
      try {
        take(textOf(chunk));
      } catch (error) {
        this.gunzip.destroy(error as Error);
      }
    });
    this.done = finished(this.gunzip).catch((error: NodeJS.ErrnoException) => {
      if (!error.code?.startsWith('Z_')) throw error;
      const fault = error.code === 'Z_BUF_ERROR' ? 'is cut short' : `is damaged (${error.message})`;
      throw new BrokenLog(`The archive ${name} ${fault}. The lines before that point are counted.`);
    });
    // A write that fails never calls back.
    this.done.catch(() => this.wake());
  }

  async write(chunk: Uint8Array): Promise<void> {
    if (this.gunzip.destroyed) return this.done;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      this.gunzip.write(chunk, () => resolve());
    });
  }

  end(): Promise<void> {
    this.gunzip.end();
    return this.done;
  }
}
