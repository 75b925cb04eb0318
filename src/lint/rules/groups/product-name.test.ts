import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test.each([
  ['Google', 'Googlebot'],
  ['Google-Image', 'Googlebot-Image'],
  ['Google Images', 'Googlebot-Image'],
  ['Bing', 'bingbot'],
  ['ChatGPT', 'GPTBot\nUser-agent: OAI-SearchBot\nUser-agent: ChatGPT-User'],
])('reports %s', (name, meant) => {
  expect(findings('product-name', `User-agent: ${name}\nDisallow: /a/\n`)).toMatchObject([
    { severity: 'warning', line: 1, marked: name, fixed: `User-agent: ${meant}\nDisallow: /a/\n` },
  ]);
});

test('is only info beside one of the crawlers meant', () => {
  const file = 'User-agent: ChatGPT\nUser-agent: GPTBot\nDisallow: /\n';
  expect(findings('product-name', file)).toMatchObject([{ severity: 'info', fixed: undefined }]);
});

test('reports a name whose crawler has only its parent’s group', () => {
  const file = 'User-agent: Googlebot\nDisallow: /a/\nUser-agent: Google-Image\nDisallow: /\n';
  expect(findings('product-name', file)).toMatchObject([{ severity: 'warning', line: 3 }]);
});

test.each(['Google\nUser-agent: Googlebot', 'Yandex', 'Linguee', 'Slackbot', 'FooBot'])(
  'passes %j',
  (name) => {
    expect(findings('product-name', `User-agent: ${name}\nDisallow: /a/\n`)).toEqual([]);
  },
);
