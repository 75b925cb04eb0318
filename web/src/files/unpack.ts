import { chunksOf, unpacked } from '../../../src/common/bytes.ts';

/** The bytes, unpacked if they are gzip. Gives nothing as soon as the output is over `limit`. */
export async function unpackUpTo(bytes: Uint8Array, limit: number) {
  const parts: BlobPart[] = [];
  let size = 0;
  for await (const part of unpacked(chunksOf(bytes))) {
    size += part.length;
    if (size > limit) return undefined;
    parts.push(part.slice());
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
