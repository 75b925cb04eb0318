import { expect, test } from 'vitest';
import { dialects } from '../crawlers/dialects.ts';
import { bytesBefore } from '../syntax/scan.ts';
import { pathAt } from './path.ts';
import { writePattern } from './pattern.ts';
import { ROBOTS_TXT_RULE } from './rule.ts';
import { FIRST_RULE, NONE, patternStart, ROBOTS_TXT, ruleAfter } from './rule-table.ts';
import { beginTable } from './table-writer.ts';
import { splitUrl } from './url.ts';
import { doubtfulBytesIn, isVerbatimAt } from './verbatim.ts';

test('every table starts with the rows that are known by number', () => {
  const table = beginTable();
  expect([table.patternOf(NONE), table.ruleOf(ROBOTS_TXT)]).toEqual(['', ROBOTS_TXT_RULE]);
  const stop = patternStart(ROBOTS_TXT) + ROBOTS_TXT_RULE.pattern.length;
  expect(ruleAfter(stop)).toBe(FIRST_RULE);
});

const BYTES = Array.from({ length: 256 }, (_, byte) => byte);

test('the test of four bytes at once passes none that is special, whatever stands beside it', () => {
  const passed = new Set<number>();
  for (const byte of BYTES) {
    for (const other of BYTES) {
      for (const place of [0, 1, 2, 3]) {
        const word = Buffer.alloc(4, 'a').fill(other, place + 1);
        word[place] = byte;
        if (bytesBefore(doubtfulBytesIn(word.readInt32LE())) > place) passed.add(byte);
      }
    }
  }
  expect(String.fromCharCode(...passed)).toMatch(/^[\w+,./:;=?@[\]-]{75}$/);
  expect([...passed].filter((byte) => !isVerbatimAt(Uint8Array.of(byte), 0))).toEqual([]);
});

test('an escape is verbatim only if no dialect respells it', () => {
  const output = new Uint8Array(9);
  const verbatim = BYTES.flatMap((high) => BYTES.map((low) => Buffer.of(0x25, high, low))).filter(
    (value) => isVerbatimAt(value, 0),
  );
  expect(verbatim).toHaveLength(256 - 66);
  for (const value of verbatim) {
    for (const dialect of Object.values(dialects)) {
      const spelt = output.subarray(0, writePattern(output, 0, value, 0, 3, dialect));
      expect(value.equals(spelt)).toBe(true);
    }
  }
});

test.for([
  ['/a/b.html?c=d%2F%C3%A9', true],
  ['/.well-known/a..b', true],
  ['/a/../b', false],
  ['/a/.', false],
  ['/%2E%2E/', false],
  ['/%c3', false],
  ['/a%', false],
  ['/a#b', false],
  ['/\u0161', false],
])('whether the path %s is matched as it is written: %s', ([path, isPlain]) => {
  expect(pathAt(path).isPlain).toBe(isPlain);
  if (isPlain) expect(splitUrl(path).path).toBe(path);
});
