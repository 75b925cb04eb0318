import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('reports a folder within a folder', () => {
  const file = 'User-agent: *\nDisallow: /a/b\nDisallow: /a/\n';
  expect(findings('redundant-rule', file)).toMatchObject([
    {
      severity: 'info',
      line: 2,
      marked: 'Disallow: /a/b',
      fixed: 'User-agent: *\nDisallow: /a/\n',
    },
  ]);
});

test('reports a rule that a wildcard covers', () => {
  const file = 'User-agent: *\nDisallow: /*/print/\nDisallow: /*/print/a\n';
  expect(findings('redundant-rule', file)).toMatchObject([
    {
      severity: 'info',
      line: 3,
      marked: 'Disallow: /*/print/a',
      fixed: 'User-agent: *\nDisallow: /*/print/\n',
    },
  ]);
});

test('passes a rule that beats an Allow', () => {
  expect(
    findings('redundant-rule', 'User-agent: *\nDisallow: /a/\nDisallow: /a/b/c\nAllow: /a/b\n'),
  ).toEqual([]);
});

test('passes a rule that first-match crawlers need', () => {
  expect(
    findings('redundant-rule', 'User-agent: *\nDisallow: /a/b/c\nAllow: /a\nDisallow: /a/\n'),
  ).toEqual([]);
});

test.each([
  ['/*price', '/*?price='],
  ['/*price', '/*&price='],
  ['/cart', '/cart/'],
  ['/*?', '/*?sort='],
  ['/*.js', '/*.json'],
  ['/*/', '/a/b/'],
  ['/', '/admin/'],
  ['/wp-content/', '/wp-content/cache/'],
])('offers no fix where %s, which may be the mistake, covers %s', (broad, narrow) => {
  const file = `User-agent: *\nDisallow: ${broad}\nDisallow: ${narrow}\n`;
  expect(findings('redundant-rule', file)).toMatchObject([{ line: 3, fixed: undefined }]);
});
