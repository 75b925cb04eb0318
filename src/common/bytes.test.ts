import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GzipError, unpacked } from './bytes.ts';

const settings = { seed: 9309, numRuns: 100 };

async function unpack(parts, size = Infinity) {
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  let text = '';
  try {
    for await (const chunk of unpacked(chunks())) text += Buffer.from(chunk);
  } catch (error) {
    if (!(error instanceof GzipError)) throw error;
    return { text, isBroken: true };
  }
  return { text, isBroken: false };
}

test('every member is read, whatever text follows it and however the bytes arrive', async () => {
  const content = fc.oneof(
    fc.string(),
    fc.constantFrom(32_767, 32_768, 65_536).map((length) => 'a'.repeat(length)),
  );
  const footer = fc.constantFrom(
    '',
    '\n',
    '\0\0\0',
    '\n# cached\n',
    '\n<!-- Cached by https://example.com/ é -->',
  );
  const members = fc.array(fc.tuple(content, footer), { minLength: 1, maxLength: 3 });
  const size = fc.constantFrom(1, 7, 64, Infinity);
  const property = fc.asyncProperty(members, size, async (members, size) => {
    const parts = members.flatMap(([text, after]) => [gzipSync(text), after]);
    const text = members.map(([text]) => text).join('');
    expect(await unpack(parts, size)).toEqual({ text, isBroken: false });
  });
  await fc.assert(property, settings);
});

test('a member that is cut anywhere is broken, even with a comment after the cut', async () => {
  const member = gzipSync('/second\n');
  for (let length = 1; length < member.length; length++) {
    for (const footer of ['', '<!-- cached -->']) {
      const { text, isBroken } = await unpack([gzipSync('/a'), member.subarray(0, length), footer]);
      expect([text.slice(0, 2), isBroken]).toEqual(['/a', true]);
    }
  }
});

test.each([
  ['a member whose start is damaged', gzipSync('/b').fill(65, 0, 2)],
  ['a plain list', '\nhttps://example.com/b\n'],
  ['a list below a comment', '# more\nhttps://example.com/b'],
  ['a list below a long comment', `<!-- ${'x'.repeat(600)} -->\n/b`],
  ['a list in a comment that is not closed', '<!-- more\n/b'],
  ['a list after padding', `${'\0'.repeat(100_000)}/b`],
  ['a URL without a scheme', 'example.com/b'],
  ['a plain sitemap', '<urlset><url><loc>https://example.com/b</loc></url></urlset>'],
])('%s after the end is not lost in silence', async (_, rest) => {
  expect(await unpack([gzipSync('/a'), rest])).toEqual({ text: '/a', isBroken: true });
});

test('a wrong checksum is damage', async () => {
  const member = gzipSync('/a');
  member[member.length - 8] ^= 1;
  expect((await unpack([member])).isBroken).toBe(true);
});
