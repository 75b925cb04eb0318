import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('reports a space', () => {
  const file = 'User-agent: *\nDisallow: /a b/\n';
  expect(findings('space-in-path', file)).toMatchObject([
    {
      severity: 'error',
      line: 2,
      marked: '/a b/',
      example: '/a%20b/',
      fixed: 'User-agent: *\nDisallow: /a%20b/\n',
    },
  ]);
});

test('reports a remark', () => {
  const file = 'User-agent: *\nDisallow: /a (old shop)\n';
  expect(findings('space-in-path', file)).toMatchObject([
    {
      severity: 'error',
      line: 2,
      marked: '/a (old shop)',
      example: '/a',
      fixed: 'User-agent: *\nDisallow: /a # (old shop)\n',
    },
  ]);
});

test('reports two paths', () => {
  const file = 'User-agent: *\nDisallow: /a /b\n';
  expect(findings('space-in-path', file)).toMatchObject([
    {
      severity: 'error',
      line: 2,
      marked: '/a /b',
      example: '/a',
      fixed: 'User-agent: *\nDisallow: /a\nDisallow: /b\n',
    },
  ]);
});

test('passes a comment', () => {
  expect(findings('space-in-path', 'User-agent: *\nDisallow: /a # old shop\n')).toEqual([]);
});

test('passes an escape', () => {
  expect(findings('space-in-path', 'User-agent: *\nDisallow: /a%20b\n')).toEqual([]);
});

test('takes `/admin, cart` for a list, and does not advise a rule that blocks neither path', () => {
  expect(findings('space-in-path', 'User-agent: *\nDisallow: /admin, cart\n')).toMatchObject([
    { severity: 'error', code: 'second-path', example: '/admin', fixed: undefined },
  ]);
});
