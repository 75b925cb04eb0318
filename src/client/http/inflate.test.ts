import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gunzipped } from './inflate.ts';

const SEEDED = { seed: 9309, numRuns: 150 };
const content = fc
  .tuple(fc.uint8Array({ minLength: 1 }), fc.constantFrom(1, 5000))
  .map(([unit, count]) => Buffer.alloc(unit.length * count, unit));
const chunkSize = fc.constantFrom(1, 7, 100_000);

async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
const read = (bytes, size) => buffer(gunzipped(inChunks(bytes, size)));

test('whole members are read, whatever follows them and however they arrive', async () => {
  const ending = fc.constantFrom(
    [0, ''],
    [0, '\n'],
    [0, '<!-- from the cache -->'],
    [8, ''],
    [4, ''],
    [8, '\r\n'],
  );
  const members = fc.array(content, { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(
    members,
    ending,
    chunkSize,
    async (parts, [lost, extra], size) => {
      const whole = Buffer.concat(parts.map((part) => gzipSync(part)));
      const sent = Buffer.concat([whole.subarray(0, whole.length - lost), Buffer.from(extra)]);
      expect((await read(sent, size)).equals(Buffer.concat(parts))).toBe(true);
    },
  );
  await fc.assert(property, SEEDED);
});

test('a cut anywhere before the trailer is an error, in a later member too', async () => {
  const member = gzipSync('User-agent: *\nDisallow: /x\n');
  for (let length = 1; length < member.length - 8; length++) {
    const cut = member.subarray(0, length);
    await expect(read(cut, 7)).rejects.toThrow('unexpected end');
    await expect(read(Buffer.concat([member, cut]), 7)).rejects.toThrow('unexpected end');
  }
});

test('optional header fields are skipped, and a wrong checksum is an error', async () => {
  const plain = gzipSync('rules');
  const fields = Buffer.from('\x02\0ab' + 'name\0' + 'comment\0' + 'cs');
  const named = Buffer.concat([plain.subarray(0, 10), fields, plain.subarray(10)]);
  named[3] = 0b11110;
  expect(String(await read(named, 3))).toBe('rules');
  named[named.length - 6] ^= 1;
  await expect(read(named, 3)).rejects.toThrow('checksum');
});
