import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

const url = 'https://example.com/robots.txt';

test.each(['http://localhost:3000', 'http://192.168.1.5', 'https://staging.example.com'])(
  'reports %s, and offers the site’s own address',
  (origin) => {
    expect(findings('unpublic-sitemap', `Sitemap: ${origin}/a.xml\n`, { url })).toMatchObject([
      { severity: 'warning', line: 1, fixed: 'Sitemap: https://example.com/a.xml\n' },
    ]);
  },
);

test('reports it without a fix when the site is not known', () => {
  expect(findings('unpublic-sitemap', 'Sitemap: http://localhost/a.xml\n')).toMatchObject([
    { severity: 'warning', fixed: undefined },
  ]);
});

test.each([
  ['https://cdn.example.net', { url }],
  ['https://staging.example.com', { url: 'https://staging.example.com/robots.txt' }],
  ['http://localhost:3000', { url: 'http://127.0.0.1:3000/robots.txt' }],
  ['https://staging.example.com', { expectClosed: true }],
])('passes %s with %j', (origin, options) => {
  expect(findings('unpublic-sitemap', `Sitemap: ${origin}/a.xml\n`, options)).toEqual([]);
});

test.each([
  ['dev.mysql.com', {}, 'info'],
  ['dev.example.com', { url }, 'warning'],
  ['dev.shop.local', {}, 'warning'],
])('%s with %j is %s', (host, options, severity) => {
  const file = `Sitemap: https://${host}/a.xml\n`;
  expect(findings('unpublic-sitemap', file, options)).toMatchObject([{ severity }]);
});
