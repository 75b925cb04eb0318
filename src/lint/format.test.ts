import { expect, test } from 'vitest';
import { format } from './index.ts';

test.each([
  [
    'key case and spacing',
    '  USER-AGENT :*  \n\tdisallow:\t/A \nallow: ',
    'User-agent: *\nDisallow: /A\nAllow:\n',
  ],
  ['blank lines', '\n \nUser-agent: a\n\n\t\n\nAllow: /\n\n\n', 'User-agent: a\n\nAllow: /\n'],
  [
    'a blank line above a group and its comments',
    'User-agent: a\nAllow: /\n# b\nUser-agent: b\nUser-agent: c\n',
    'User-agent: a\nAllow: /\n\n# b\nUser-agent: b\nUser-agent: c\n',
  ],
  ['comments', ' #  a  \nallow:/   # b \n', '#  a\nAllow: /   # b\n'],
  [
    'a BOM and mixed line ends',
    '\ufeffuser-agent:a\r\nallow:/\ruser-agent:b\nallow:/',
    '\ufeffUser-agent: a\r\nAllow: /\r\rUser-agent: b\nAllow: /\r\n',
  ],
])('tidies %s', (_, input, output) => {
  expect(format(input)).toBe(output);
});

test.each([
  ['an empty file', ''],
  ['a missing colon', 'User-agent: *\nDisallow /a\n'],
  ['a misspelt key', 'User-agent: *\ndisalow: /a\n'],
  ['no-break spaces', 'User-agent: *\nDisallow:\u00a0/a\u00a0\n'],
  ['a stray URL', 'https://example.com/sitemap.xml\n'],
  ['fused groups', 'User-agent: a\nCrawl-delay: 1\nUser-agent: b\nAllow: /\n'],
  ['HTML', '<html>\n  <p>\n\n\nallow:/'],
  ['RTF', '{\\rtf1\n  allow:/'],
  ['a binary file', '\x89PNG\r\n\x1a\n\0\0 \n\n\n'],
])('leaves %s alone', (_, file) => {
  expect(format(file)).toBe(file);
});

test('keeps Latin-1 bytes, and leaves UTF-16 alone', () => {
  const latin1 = format(Buffer.from('user-agent:*\ndisallow:/é #è', 'latin1'));
  expect(Buffer.from(latin1).toString('latin1')).toBe('User-agent: *\nDisallow: /é #è\n');
  const utf16 = Buffer.from('\ufeffuser-agent:*', 'utf16le');
  expect(format(utf16)).toBe(utf16);
});

test('leaves out the one step that would move where Google cuts a line', () => {
  const pull = `${' '.repeat(16_660)}Disallow: /b\n`;
  expect(format(`user-agent:*\n${pull}allow:/c\n`)).toBe(`User-agent: *\n${pull}Allow: /c\n`);
});

test('keeps what is past the size limit, and pulls no rule in from there', () => {
  const head = `user-agent: *\n${' '.repeat(500)}Disallow: /a\n`;
  const tail = `#${'x'.repeat(512_000 - head.length - 2)}\ndisallow:/b\n#${'y'.repeat(9000)}`;
  expect(format(head + tail)).toBe(head.replace('user', 'User') + tail);
});
