import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty } from '../../test/property.js';
import { LineSplitter } from './line-splitter.ts';

const LONGEST = 131_072;
const bytes = fc.string({ unit: fc.constantFrom(...'ab \n\r\xff') });

test('lines do not depend on chunks, and an endless one is cut', () => {
  const chunk = fc.oneof(bytes, fc.constant('x'.repeat(70_000)));
  checkProperty(200, [fc.array(chunk)], (chunks) => {
    const lines = [];
    const splitter = new LineSplitter(LONGEST);
    for (const text of chunks) splitter.write(text, (line) => lines.push(line));
    const expected = chunks
      .join('')
      .split('\n')
      .map((line) => line.slice(0, LONGEST + 1));
    expect([...lines, splitter.unfinished]).toEqual(expected);
  });
});

test('CR and CRLF end a line if that is asked for', () => {
  checkProperty(200, [bytes], (text) => {
    const lines = [];
    const splitter = new LineSplitter(LONGEST, { breaksAtCarriageReturn: true });
    splitter.write(text, (line) => lines.push(line));
    expect([...lines, splitter.unfinished]).toEqual(text.split(/\r\n?|\n/));
  });
});
