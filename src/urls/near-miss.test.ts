import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { readUrls } from '../check/read-urls.ts';

async function urlsOf(input, options = {}) {
  const urls = [];
  for await (const { url } of readUrls(input, options)) urls.push(url);
  return urls;
}

test('a column may be given as a number', async () => {
  expect(await urlsOf('/a,1\n/b,2', { column: 1 })).toEqual(['/a', '/b']);
});

test('a stream of text is read like one of bytes', async () => {
  expect(await urlsOf(Readable.from(['/a\n/', 'é']))).toEqual(['/a', '/é']);
});
