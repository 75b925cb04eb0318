import { expect, test } from 'vitest';
import { summarize } from '../check/summary.ts';
import { parse } from '../index.ts';
import { statedUses } from './stated-uses.ts';

const rowOf = (rules: string, agent = 'Googlebot') =>
  summarize(parse(`User-agent: *\n${rules}`), { agents: [agent] }).rows[0];

test('the exceptions are the Allow lines that take effect, each once', () => {
  const row = rowOf('Disallow: /\nAllow: /index.html\nAllow: /a\nDisallow: /a*\nAllow: /ads.txt');
  expect(row).toMatchObject({ access: 'mostly-closed', rule: { pattern: '/' }, exceptionCount: 2 });
  expect(row.exceptions).toEqual([
    { type: 'allow', pattern: '/index.html', line: 3 },
    { type: 'allow', pattern: '/ads.txt', line: 6 },
  ]);
});

test.each([
  [['/shop/checkout/thanks', '/shop/', '/a/b/'], '/shop/'],
  [['/a.php', '/x$', '/administrator/'], '/administrator/'],
  [['/bb/', '/aa/'], '/bb/'],
])('of %j, the example is %s', (patterns, broadest) => {
  const rules = patterns.map((pattern) => `Disallow: ${pattern}`).join('\n');
  expect(rowOf(rules).rule.pattern).toBe(broadest);
});

test('a broad rule that never takes effect is no example', () => {
  expect(rowOf('Disallow: /a\nAllow: /a\nDisallow: /b/c').rule.pattern).toBe('/b/c');
});

test('unknown names are marked, and a URL is no name', () => {
  const names = ['https://foo.example/bot', 'FooBot', 'mj12bot'];
  const { rows } = summarize(
    parse(`${names.map((name) => `User-agent: ${name}\n`).join('')}Disallow: /`),
  );
  expect(rows.filter(({ access }) => access === 'shut-out')).toMatchObject([
    { agent: 'FooBot', known: false },
    { agent: 'MJ12bot', known: true },
  ]);
});

test('notes speak of the site or its home page', () => {
  expect(rowOf('Disallow: /a', 'Bytespider').notes).toEqual([expect.stringContaining('any page')]);
  expect(rowOf('Disallow: https://example.com/').notes).toEqual([
    expect.stringContaining('meant for the home page'),
  ]);
});

const usesOf = (file: string) =>
  statedUses(summarize(parse(file)).rows)
    .filter(({ use }) => use === 'AI training')
    .map(({ said, audience }) => `${said.answer} ${audience}`.trim());

const SIGNAL = 'Content-Signal: ai-train=no';

test.each([
  ['User-agent: *\nDisallow: /a', []],
  [`User-agent: *\n${SIGNAL}\nAllow: /`, ['no']],
  [
    `User-agent: *\n${SIGNAL}\nAllow: /\nUser-agent: GPTBot\nAllow: /`,
    ['no for all but GPTBot', 'unstated for GPTBot'],
  ],
  [
    `User-agent: *\n${SIGNAL}\nAllow: /\nUser-agent: GPTBot\nDisallow: /`,
    ['no for all but GPTBot', 'unstated for GPTBot (shut out anyway)'],
  ],
  [`User-agent: GPTBot\n${SIGNAL}\nAllow: /`, ['unstated for all but GPTBot', 'no for GPTBot']],
])('%j says of AI training: %j', (file, said) => {
  expect(usesOf(file)).toEqual(said);
});
