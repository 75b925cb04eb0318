import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('reports both crawlers once', () => {
  const file = 'User-agent: *\nDisallow: /\n';
  expect(findings('site-closed', file)).toMatchObject([
    { severity: 'error', line: 2, marked: 'Disallow: /', example: '/', fixed: undefined },
  ]);
});

test('reports bingbot alone', () => {
  const file = 'User-agent: bingbot\nDisallow: /*\n';
  expect(findings('site-closed', file)).toMatchObject([
    { severity: 'error', line: 2, marked: 'Disallow: /*', example: '/', fixed: undefined },
  ]);
});

test('passes a site meant to be closed', () => {
  expect(findings('site-closed', 'User-agent: *\nDisallow: /\n', { expectClosed: true })).toEqual(
    [],
  );
});

test('passes an exception', () => {
  expect(findings('site-closed', 'User-agent: *\nDisallow: /\nAllow: /a\n')).toEqual([]);
});

test('passes what fused groups explain', () => {
  expect(
    findings('site-closed', 'User-agent: *\nCrawl-delay: 5\nUser-agent: GPTBot\nDisallow: /\n'),
  ).toEqual([]);
});

test('passes what a cut name explains', () => {
  expect(findings('site-closed', 'User-agent: Googlebot Image\nDisallow: /\n')).toEqual([]);
});

test.each([
  ['/ads.txt', '/'],
  ['/$', '/page'],
])('reports a site that is closed but for %s', (value, example) => {
  const file = `User-agent: *\nDisallow: /\nAllow: ${value}\n`;
  expect(findings('site-closed', file)).toMatchObject([
    { severity: 'error', line: 2, example, message: expect.stringContaining('line 3 allows') },
  ]);
  expect(findings('site-closed', file, { expectClosed: true })).toEqual([]);
});

test('leaves a mostly closed site to the fused groups that closed it', () => {
  const file = 'User-agent: *\nCrawl-delay: 5\nUser-agent: GPTBot\nDisallow: /\nAllow: /$\n';
  expect(findings('fused-groups', file)).toMatchObject([{ severity: 'error', example: '/page' }]);
  expect(findings('site-closed', file)).toEqual([]);
});
