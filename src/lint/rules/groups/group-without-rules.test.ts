import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('reports a last group with only a delay', () => {
  const file = 'User-agent: *\nDisallow: /a\nUser-agent: Slurp\nCrawl-delay: 5\n';
  expect(findings('group-without-rules', file)).toMatchObject([
    { severity: 'warning', line: 3, marked: 'User-agent: Slurp', example: '/a', fixed: undefined },
  ]);
});

test('reports a group that a delay ends for Bing', () => {
  const file = 'User-agent: bingbot\nCrawl-delay: 5\nUser-agent: *\nDisallow: /a\n';
  expect(findings('group-without-rules', file)).toMatchObject([
    {
      severity: 'warning',
      line: 1,
      marked: 'User-agent: bingbot',
      example: '/a',
      fixed: undefined,
    },
  ]);
});

test('reports a lone `*`', () => {
  const file = 'User-agent: *\n';
  expect(findings('group-without-rules', file)).toMatchObject([
    { severity: 'info', line: 1, marked: 'User-agent: *', fixed: undefined },
  ]);
});

test('passes an empty Disallow', () => {
  expect(findings('group-without-rules', 'User-agent: *\nDisallow:\n')).toEqual([]);
});

test('passes bingbot stacked on `*`', () => {
  expect(
    findings('group-without-rules', 'User-agent: bingbot\nUser-agent: *\nDisallow: /a\n'),
  ).toEqual([]);
});

test.each([
  ['Bingbot', 'Googlebot'],
  ['Googlebot', 'Bingbot'],
  ['YandexBot', 'GPTBot'],
])('reports both %s and %s', (first, second) => {
  const groups = [first, second].map((name) => `User-agent: ${name}\nCrawl-delay: 5\n`);
  const file = `User-agent: *\nDisallow: /a\n${groups.join('')}`;
  expect(findings('group-without-rules', file)).toMatchObject([
    { severity: 'warning', line: 3, example: '/a' },
    { severity: 'warning', line: 5, example: '/a' },
  ]);
});

test('says that bingbot’s reading of a group for msnbot is not confirmed', () => {
  const file = 'User-agent: *\nDisallow: /a\nUser-agent: msnbot\nCrawl-delay: 5\n';
  expect(findings('group-without-rules', file)).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/For bingbot.*not confirmed/) },
  ]);
});

test('is only info for the end of Shopify’s stock file', () => {
  const file =
    'User-agent: *\nDisallow: /cart\n\nUser-agent: MJ12bot\nCrawl-delay: 10\n\nUser-agent: Pinterest\nCrawl-delay: 1\n';
  const severities = findings('group-without-rules', file).map(({ severity }) => severity);
  expect(new Set(severities)).toEqual(new Set(['info']));
});
