import { pipeline } from 'node:stream';
import { createBrotliDecompress } from 'node:zlib';
import type { Chunks } from '../../common/bytes.ts';
import { formatNumber } from '../../common/words.ts';
import { HttpError, type Progress } from './errors.ts';

export const ACCEPT_ENCODING = 'gzip, deflate, br';
const MAX_ENCODINGS = 2;
const DECODERS = new Map<string, (chunks: Chunks) => Chunks>([
  ['gzip', (chunks) => inflated(chunks, 'gzip')],
  ['x-gzip', (chunks) => inflated(chunks, 'gzip')],
  ['br', brotliDecoded],
  ['deflate', (chunks) => inflated(chunks, 'deflate')],
]);
// Other unknown labels, such as "UTF-8" and "none", are mistakes on plain bodies.
const UNSUPPORTED = new Set(['zstd', 'compress', 'x-compress', 'dcb', 'dcz']);

async function* capped(chunks: Chunks, limit: number, error: () => Error): Chunks {
  let room = limit;
  for await (const chunk of chunks) {
    if (chunk.length > room) {
      if (room > 0) yield chunk.subarray(0, room);
      throw error();
    }
    room -= chunk.length;
    yield chunk;
  }
}

/** The start of a body. `size` must be the `maxBytes` that it was asked for with. */
export async function readUpTo(size: number, body: Chunks): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    length += chunk.length;
    if (length === size) break;
  }
  // A copy of its own: a small Buffer would keep Node's whole shared slab alive in a cache.
  return new Uint8Array(Buffer.concat(chunks, length));
}

/** As tolerant as browsers and curl are. */
async function* inflated(chunks: Chunks, format: 'gzip' | 'deflate'): Chunks {
  const { inflate } = await import('../../common/inflate.ts');
  yield* inflate(chunks, format, { allowMissingChecksum: true, allowAnyTail: true });
}

async function* brotliDecoded(chunks: Chunks): Chunks {
  const rest = chunks[Symbol.asyncIterator]();
  const first = await rest.next();
  if (first.done) return;
  const decoder = createBrotliDecompress();
  decoder.write(first.value);
  // An error in either stream comes out of the decoder.
  yield* pipeline({ [Symbol.asyncIterator]: () => rest }, decoder, () => {});
}

/** Undoes a Content-Encoding. After `maxBytes` of a longer body, it throws `too-large`. */
export function decodeBody(
  wire: Chunks,
  encodings: string,
  maxBytes: number,
  progress: Progress,
): Chunks {
  const unreadable = (why: string) => new HttpError('network', `sent a body ${why}`, progress);
  let chunks = wire;
  let layers = 0;
  for (const label of encodings.toLowerCase().split(',').reverse()) {
    const encoding = label.trim();
    if (UNSUPPORTED.has(encoding)) throw unreadable(`in ${encoding}, which was not asked for`);
    const decoded = DECODERS.get(encoding);
    if (!decoded) continue;
    if (++layers > MAX_ENCODINGS) throw unreadable('that is compressed over and over');
    // Compressed data can go on for ever and give no output, so the input has a limit too.
    const padded = () => unreadable('whose compressed form is far longer than its content');
    chunks = decoded(capped(chunks, 2 * maxBytes + 65_536, padded));
  }
  const tooLarge = () =>
    new HttpError('too-large', `sent more than ${formatNumber(maxBytes)} bytes`, progress);
  return capped(chunks, maxBytes, tooLarge);
}
