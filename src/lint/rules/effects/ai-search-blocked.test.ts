import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('reports a search crawler in the list', () => {
  const file = 'User-agent: OAI-SearchBot\nUser-agent: GPTBot\nDisallow: /\n';
  expect(findings('ai-search-blocked', file)).toMatchObject([
    { severity: 'warning', line: 1, marked: 'OAI-SearchBot', example: '/', fixed: undefined },
  ]);
});

test('passes trainers alone', () => {
  expect(findings('ai-search-blocked', 'User-agent: GPTBot\nDisallow: /\n')).toEqual([]);
});

test('passes a search crawler alone', () => {
  expect(findings('ai-search-blocked', 'User-agent: OAI-SearchBot\nDisallow: /\n')).toEqual([]);
});

test('reports a search crawler that may see only the home page', () => {
  const file = 'User-agent: OAI-SearchBot\nUser-agent: GPTBot\nDisallow: /\nAllow: /$\n';
  expect(findings('ai-search-blocked', file)).toMatchObject([{ example: '/page' }]);
});

test('passes a site that is mostly closed to Googlebot too', () => {
  const file =
    'User-agent: *\nDisallow: /\nAllow: /$\nUser-agent: OAI-SearchBot\nUser-agent: GPTBot\nDisallow: /\n';
  expect(findings('ai-search-blocked', file)).toEqual([]);
});
