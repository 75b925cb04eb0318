import { expect, test } from 'vitest';
import { editedFileOf, encodingOf, fileOf } from './encoding.ts';

const open = (bytes) => fileOf('robots.txt', Uint8Array.from(Buffer.from(bytes, 'latin1')));
const bytesOf = ({ bytes }) => Buffer.from(bytes).toString('latin1');

test.each([
  ['CRLF', 'a\r\nb\r\n', 'a\r\nb\r\nnew\r\n'],
  ['CR', 'a\rb\r', 'a\rb\rnew\r'],
  ['mixed line ends', 'a\r\nb\na\r', 'a\r\nb\na\rnew\r\n'],
  ['a byte-order mark', '\xef\xbb\xbfa\n', '\xef\xbb\xbfa\nnew\n'],
  ['Latin-1 beside UTF-8', '/caf\xe9\n/caf\xc3\xa9\n', '/caf\xe9\n/caf\xc3\xa9\nnew\n'],
])('an edit leaves the rest of a file with %s alone', (_, before, after) => {
  const file = open(before);
  expect(bytesOf(editedFileOf({ text: `${file.text}new\n`, loaded: file }))).toBe(after);
});

test('an edited UTF-16 file becomes UTF-8 with the same line ends', () => {
  const file = open('\xfe\xff\0\xe9\0\r\0\n');
  expect([file.text, encodingOf(file.bytes)]).toEqual(['é\n', 'UTF-16']);
  expect(bytesOf(editedFileOf({ text: 'é\nb', loaded: file }))).toBe('\xc3\xa9\r\nb');
});

test('Latin-1 is converted only when asked', () => {
  const file = open('/caf\xe9\r\n');
  expect(editedFileOf({ text: file.text, loaded: file })).toBe(file);
  expect(bytesOf(editedFileOf({ text: file.text, loaded: file, asUtf8: true }))).toBe(
    '/caf\xc3\xa9\r\n',
  );
});

test('an empty line after a CR stays a line', () => {
  const file = open('x\na\rb\n');
  const text = 'x\na\n\nb\n';
  expect(fileOf('', editedFileOf({ text, loaded: file }).bytes).text).toBe(text);
});
