import { signatureOf } from './signatures.ts';

export { GzipError } from './gzip-error.ts';

export type Chunks = AsyncIterable<Uint8Array>;

export function concatenate(first: Uint8Array, second: Uint8Array): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

/**
 * The first `size` bytes, and the whole stream. Call `close` even if it is left unread. If the
 * stream breaks off before `size`, `failure` says why, and `whole` throws that after its bytes.
 */
export async function peek(chunks: Chunks, size: number) {
  const source = chunks[Symbol.asyncIterator]();
  let start: Uint8Array = new Uint8Array();
  let rest: Chunks | undefined = { [Symbol.asyncIterator]: () => source };
  let failure: { error: unknown } | undefined;
  try {
    while (rest && start.length < size) {
      const { done, value } = await source.next();
      if (done) rest = undefined;
      else start = start.length > 0 || value.length < size ? concatenate(start, value) : value;
    }
  } catch (error) {
    if (start.length === 0) throw error;
    failure = { error };
  }
  async function* whole(): Chunks {
    yield start;
    if (failure) throw failure.error;
    if (rest) yield* rest;
  }
  return { head: start.subarray(0, size), whole: whole(), failure, close: () => source.return?.() };
}

/** The same bytes in blocks of one size, so that nothing later can depend on how they arrived. */
export async function* inBlocks(chunks: Chunks, size: number) {
  let block = new Uint8Array(size);
  let filled = 0;
  try {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; ) {
        const part = chunk.subarray(at, at + size - filled);
        block.set(part, filled);
        at += part.length;
        filled += part.length;
        if (filled < size) continue;
        yield block;
        [block, filled] = [new Uint8Array(size), 0];
      }
    }
  } catch (error) {
    if (filled > 0) yield block.subarray(0, filled);
    throw error;
  }
  if (filled > 0) yield block.subarray(0, filled);
}

/** Unpacks the bytes if they start as gzip does. Broken gzip throws a `GzipError`. */
export async function* unpacked(chunks: Chunks): Chunks {
  const { head, whole, close } = await peek(chunks, 2);
  try {
    const isGzip = signatureOf(head) === 'gzip';
    yield* isGzip ? (await import('./inflate.ts')).inflate(whole, 'gzip') : whole;
  } finally {
    await close();
  }
}

export type Input = string | Uint8Array | Chunks | ReadableStream<Uint8Array>;

export async function* chunksOf(input: Input): Chunks {
  if (typeof input === 'string') yield new TextEncoder().encode(input);
  else if (ArrayBuffer.isView(input)) yield input;
  else if ('getReader' in Object(input)) yield* chunksOfStream(input as ReadableStream<Uint8Array>);
  else if (Symbol.asyncIterator in Object(input)) {
    // A stream that was opened with an encoding gives strings.
    for await (const chunk of input) yield* typeof chunk === 'string' ? chunksOf(chunk) : [chunk];
  } else {
    throw new TypeError('A sitemap or a list must be a string, a Uint8Array or a stream of bytes.');
  }
}

/** Safari cannot iterate over a stream. */
async function* chunksOfStream(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}
