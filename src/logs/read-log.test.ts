import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { textOf } from './read-log.ts';

async function read(...parts) {
  let text = '';
  for await (const more of textOf({ name: 'a.log.gz', chunks: [Buffer.concat(parts)] })) {
    if (typeof more !== 'string') throw new Error(more.message);
    text += more;
  }
  return text;
}

test('a member after the NULs that a crash leaves is read', async () => {
  expect(await read(gzipSync('a\n'), Buffer.alloc(512), gzipSync('b\n'))).toBe('a\nb\n');
});

test('plain lines after an archive are not lost in silence', async () => {
  await expect(read(gzipSync('a\n'), Buffer.from('\0b\n'))).rejects.toThrow('is damaged');
});
