import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

const check = (file, options) => findings('not-plain-text', file, options);

test('reports a page', () => {
  expect(check('<!DOCTYPE html>\n<p>\nDisallow: /a<br>\n')).toMatchObject([
    { severity: 'error', line: 1, explains: 'all' },
  ]);
});

test('reports RTF', () => {
  expect(check('{\\rtf1\nUser-agent: *\\\nDisallow: /a}')).toMatchObject([
    { severity: 'error', line: 1, explains: 'all' },
  ]);
});

test('reports DOCX', () => {
  expect(check('PK\x03\x04abc')).toMatchObject([{ severity: 'error', line: 1, explains: 'all' }]);
});

test('passes what is in order', () => {
  expect(check('User-agent: *\nDisallow: /a\n')).toEqual([]);
  expect(check('<b>Warning</b>: oops\nUser-agent: *\nDisallow: /a\n')).toEqual([]);
});

test.each(['{"error": "Forbidden"}', '\0\0\x01\0icon', 'Oops <html>'])('reports %j', (file) => {
  expect(check(file)).toMatchObject([{ severity: 'error', explains: 'all' }]);
});

test.each([
  ['binary data', new Uint8Array(600_000)],
  ['an HTML page', `<!doctype html>${'<p>'.repeat(200_000)}`],
])('reports %s whose first line passes the size limit', (kind, file) => {
  expect(check(file)).toMatchObject([{ message: expect.stringContaining(kind) }]);
});
