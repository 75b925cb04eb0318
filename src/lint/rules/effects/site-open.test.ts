import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('reports an exception', () => {
  const file = 'User-agent: *\nDisallow: /\nAllow: /a\n';
  expect(findings('site-open', file, { expectClosed: true })).toMatchObject([
    { severity: 'error', line: 3, marked: 'Allow: /a', example: '/a', fixed: undefined },
  ]);
});

test('reports an empty file', () => {
  const file = '';
  expect(findings('site-open', file, { expectClosed: true })).toMatchObject([
    { severity: 'error', line: 1, marked: '', example: '/', fixed: undefined },
  ]);
});

test('passes a closed site', () => {
  expect(findings('site-open', 'User-agent: *\nDisallow: /\n', { expectClosed: true })).toEqual([]);
});

test('passes an open site by default', () => {
  expect(findings('site-open', 'User-agent: *\nDisallow: /a\n')).toEqual([]);
});

test('only warns of an open home page', () => {
  const file = 'User-agent: *\nDisallow: /\nAllow: /$\n';
  expect(findings('site-open', file, { expectClosed: true })).toMatchObject([
    { severity: 'warning', line: 3, example: '/' },
  ]);
});

test('passes an open ads.txt', () => {
  const file = 'User-agent: *\nDisallow: /\nAllow: /ads.txt\n';
  expect(findings('site-open', file, { expectClosed: true })).toEqual([]);
});
