import fc from 'fast-check';
import { parseDictionary, Token } from 'structured-headers';
import { expect, test } from 'vitest';
import { checkProperty } from '../../test/property.js';
import { readDictionary } from './dictionary.ts';

const KEYS = ['train-ai', 'a', '*b.c_1', 'A', '1', ''];
const VALUES = [
  ...['', '=y', '=n', '=Y/a:b', '= y', '=', '=y z', '=é'],
  ...['=1', '=-1.25', '=1.', '=1.2345', '=-', `=${'1'.repeat(16)}`, `=${'1'.repeat(13)}.1`],
  ...['="a, b=n"', '="\\""', '="\\a"', '="a', '=?1', '=?2', '=:YQ==:', '=:,:', '=%"%c3%a9"'],
  ...['=:a:', '=:=a=:', '=:YQ:', '=:YWI=:', '=:YWJj:', '=:YQ=:', '=::', '=@1.5', '=@', '=%"%C3"'],
  ...['=()', '=( a 1;b=2 )', '=(a', '=(a"b")', '=((a))'],
];
const member = fc.tuple(
  fc.oneof(fc.constantFrom('train-ai', 'a'), fc.constantFrom(...KEYS)),
  fc.oneof(fc.constantFrom('=y', '=n'), fc.constantFrom(...VALUES)),
  fc.oneof(fc.constant(''), fc.constantFrom('', ';p', '; p=1;q="x"', ';', ' ;p', ';p=(a)')),
);
const dictionary = fc
  .tuple(fc.array(member, { maxLength: 3 }), fc.constantFrom(',', ', ', ' \t,\t', ' ', ',,'))
  .map(([members, separator]) => members.map((parts) => parts.join('')).join(separator));

function readByLibrary(text: string) {
  try {
    const members = [...parseDictionary(text)];
    return new Map(members.map(([key, [item]]) => [key, item instanceof Token ? `${item}` : '']));
  } catch {
    return undefined;
  }
}

test('a dictionary is read as structured-headers reads it', () => {
  checkProperty(20_000, [dictionary], (text) => {
    expect(readDictionary(text.trim())).toEqual(readByLibrary(text.trim()));
  });
});

test.each([
  ['a string', `a="${'x'.repeat(500_000)}`],
  ['an inner list', `a=(${'x;y  '.repeat(100_000)}`],
  ['parameters', `a${';y=1'.repeat(100_000)};`],
])('%s that fills a file and never ends is not well formed', (_, text) => {
  expect(readDictionary(text)).toBeUndefined();
});
