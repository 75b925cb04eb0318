import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('notes an old name beside the new one', () => {
  const file = 'User-agent: anthropic-ai\nUser-agent: ClaudeBot\nDisallow: /\n';
  expect(findings('retired-crawler', file)).toMatchObject([
    { severity: 'info', line: 1, marked: 'anthropic-ai', fixed: undefined },
  ]);
});

test('passes a current name', () => {
  expect(findings('retired-crawler', 'User-agent: GPTBot\nDisallow: /\n')).toEqual([]);
});

test.each([
  ['anthropic-ai', 'ClaudeBot'],
  ['Claude-Web', 'Claude-User'],
])('warns that rules for %s miss %s', (name, successor) => {
  expect(findings('retired-crawler', `User-agent: ${name}\nDisallow: /\n`)).toMatchObject([
    {
      severity: 'warning',
      example: '/',
      fixed: `User-agent: ${name}\nUser-agent: ${successor}\nDisallow: /\n`,
    },
  ]);
});

test.each([
  'User-agent: anthropic-ai\nUser-agent: *\nDisallow: /a\n',
  'User-agent: Googlebot-Mobile\nDisallow: /\n',
])('is only info in %j', (file) => {
  expect(findings('retired-crawler', file)).toMatchObject([{ severity: 'info' }]);
});
