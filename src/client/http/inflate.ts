// Node's gunzip fails alike on a stream that is cut short, one that lacks only its checksum, and one
// with a newline after it. Only the first has lost anything, so the framing is read here.
import { crc32, createInflateRaw } from 'node:zlib';

type Chunks = AsyncIterable<Uint8Array>;

// RFC 1952 §2.3.
const GZIP_START = Buffer.of(0x1f, 0x8b);
const FIXED_HEADER_BYTES = 10;
const TRAILER_BYTES = 8;
const FLAGS = { headerChecksum: 2, extra: 4, name: 8, comment: 16 };

/** With zlib's own code, which marks it as a fault in the data. */
const damaged = (message: string) => Object.assign(new Error(message), { code: 'Z_DATA_ERROR' });

/** A stream of bytes that can take back what was read too far. */
class Input {
  private readonly chunks: AsyncIterator<Uint8Array>;
  private unread: Uint8Array = new Uint8Array();

  constructor(chunks: Chunks) {
    this.chunks = chunks[Symbol.asyncIterator]();
  }

  async next(): Promise<Uint8Array | undefined> {
    const { unread } = this;
    if (unread.length === 0) return (await this.chunks.next()).value;
    this.unread = new Uint8Array();
    return unread;
  }

  putBack(bytes: Uint8Array): void {
    this.unread = this.unread.length > 0 ? Buffer.concat([bytes, this.unread]) : bytes;
  }

  /** Gives fewer than `count` only at the end. */
  async take(count: number): Promise<Buffer> {
    const parts: Uint8Array[] = [];
    for (let missing = count; missing > 0; ) {
      const chunk = await this.next();
      if (!chunk) break;
      parts.push(chunk.subarray(0, missing));
      this.putBack(chunk.subarray(missing));
      missing -= chunk.length;
    }
    return Buffer.concat(parts);
  }

  async skipPastZero(): Promise<void> {
    for (let chunk = await this.next(); chunk; chunk = await this.next()) {
      const zero = chunk.indexOf(0);
      if (zero >= 0) return this.putBack(chunk.subarray(zero + 1));
    }
  }

  /** Reading to the end is what shows whether the response was cut off. */
  async skipRest(): Promise<void> {
    while (await this.next());
  }
}

/** The content of each gzip member. A checksum may be missing but not wrong. */
export async function* gunzipped(chunks: Chunks): Chunks {
  const input = new Input(chunks);
  let header = await input.take(FIXED_HEADER_BYTES);
  if (header.length > 0 && !startsMember(header)) throw damaged('it is not gzip');
  while (startsMember(header)) {
    await skipOptionalFields(input, header[3] ?? 0);
    let checksum = 0;
    for await (const chunk of inflatedRaw(input)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    const trailer = await input.take(TRAILER_BYTES);
    if (trailer.length === TRAILER_BYTES && trailer.readUInt32LE() !== checksum) {
      throw damaged('its gzip checksum is wrong');
    }
    header = await input.take(FIXED_HEADER_BYTES);
  }
  await input.skipRest();
}

/** Servers send "deflate" both with zlib's two-byte header and without. */
export async function* inflated(chunks: Chunks): Chunks {
  const input = new Input(chunks);
  const header = await input.take(2);
  if (header.length === 0) return;
  if ((header.readUInt8() & 0x0f) !== 8) input.putBack(header);
  yield* inflatedRaw(input);
  await input.skipRest();
}

const startsMember = (header: Buffer) =>
  header.length > 0 && GZIP_START.subarray(0, header.length).equals(header.subarray(0, 2));

async function skipOptionalFields(input: Input, flags: number): Promise<void> {
  if (flags & FLAGS.extra) {
    const [low = 0, high = 0] = await input.take(2);
    await input.take(low + 256 * high);
  }
  if (flags & FLAGS.name) await input.skipPastZero();
  if (flags & FLAGS.comment) await input.skipPastZero();
  if (flags & FLAGS.headerChecksum) await input.take(2);
}

/** Throws unless the last block is whole. What follows that block stays in `input`. */
async function* inflatedRaw(input: Input): Chunks {
  const inflate = createInflateRaw();
  let latest: Uint8Array = new Uint8Array();
  let fed = 0;
  const feed = async () => {
    for (let chunk = await input.next(); chunk; chunk = await input.next()) {
      latest = chunk;
      fed += chunk.length;
      await new Promise((resolve) => inflate.write(chunk, resolve));
      if (inflate.bytesWritten < fed) return;
    }
    inflate.end();
  };
  feed().catch((error) => inflate.destroy(error));
  yield* inflate;
  input.putBack(latest.subarray(latest.length - (fed - inflate.bytesWritten)));
}
