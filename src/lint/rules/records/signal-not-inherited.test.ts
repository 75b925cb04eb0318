import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

const RULE = 'signal-not-inherited';
const fileWith = (group: string, signal = 'Content-Signal: ai-train=no') =>
  `User-agent: *\n${signal}\nAllow: /\n\n${group}\n`;

test.each([
  ['Content-Signal: ai-train=no', 'GPTBot', '/'],
  ['Content-Usage: train-ai=n', 'ClaudeBot', '/'],
  ['Content-Signal: /blog/ ai-train=no', 'GPTBot', '/blog/'],
  ['Content-Signal: ai-input=no', 'PerplexityBot', '/'],
])('reports that %j misses %s', (signal, name, example) => {
  const found = findings(RULE, fileWith(`User-agent: ${name}\nDisallow: /a/`, signal));
  const fixed = fileWith(`User-agent: ${name}\n${signal}\nDisallow: /a/`, signal);
  expect(found).toMatchObject([{ severity: 'warning', line: 5, marked: name, example, fixed }]);
  expect(findings(RULE, fixed)).toEqual([]);
});

test('names every crawler of a stack, and mends them with one line', () => {
  const agents = 'User-agent: GPTBot\nUser-agent: CCBot\nUser-agent: FooBot';
  expect(findings(RULE, fileWith(`${agents}\nAllow: /`))).toMatchObject([
    {
      message: expect.stringMatching(/GPTBot.*CCBot/),
      fixed: fileWith(`${agents}\nContent-Signal: ai-train=no\nAllow: /`),
    },
  ]);
});

test('reports the section that is open to a crawler', () => {
  const file = fileWith('User-agent: GPTBot\nDisallow: /\nAllow: /blog/');
  expect(findings(RULE, file)).toMatchObject([{ severity: 'warning', example: '/blog/' }]);
});

test('is reported beside the loss of the rules for `*`', () => {
  const file =
    'User-agent: *\nContent-Signal: ai-train=no\nDisallow: /a/\nUser-agent: GPTBot\nDisallow: /b/\n';
  expect(findings(RULE, file)).toMatchObject([{ severity: 'warning' }]);
  expect(findings('rules-not-inherited', file)).toMatchObject([{ severity: 'warning' }]);
});

test('is only info for a search engine', () => {
  expect(findings(RULE, fileWith('User-agent: bingbot\nAllow: /'))).toMatchObject([
    { severity: 'info' },
  ]);
});

test.each([
  'User-agent: GPTBot\nDisallow: /',
  'User-agent: GPTBot\nDisallow: /\nAllow: /ads.txt',
  'User-agent: GPTBot\nContent-Signal: ai-train=yes\nAllow: /',
  'User-agent: Twitterbot\nAllow: /',
])('passes %j', (group) => {
  expect(findings(RULE, fileWith(group))).toEqual([]);
});
