import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test.each(['AdsBot-Google', 'Storebot-Google', 'Googlebot-Image', 'Googlebot-News', 'adidxbot'])(
  'reports %s in a list of bad bots',
  (name) => {
    const file = `User-agent: MJ12bot\nUser-agent: ${name}\nDisallow: /\n`;
    expect(findings('service-blocked', file)).toMatchObject([
      { severity: 'warning', line: 2, marked: name, example: '/' },
    ]);
  },
);

test('reports a crawler that may see only the home page', () => {
  const file = 'User-agent: AdsBot-Google\nDisallow: /\nAllow: /$\n';
  expect(findings('service-blocked', file)).toMatchObject([
    { severity: 'warning', example: '/page' },
  ]);
});

test('is only info for a crawler that is left to `*`', () => {
  const file = 'User-agent: *\nDisallow: /\nUser-agent: Googlebot\nAllow: /\n';
  const severities = findings('service-blocked', file).map(({ severity }) => severity);
  expect(new Set(severities)).toEqual(new Set(['info']));
});

test.each([
  'User-agent: AdsBot-Google\nDisallow: /checkout/\n',
  'User-agent: Googlebot-Image\nDisallow: /\nAllow: /*.jpg$\n',
  'User-agent: *\nUser-agent: AdsBot-Google\nDisallow: /\n',
])('passes %j', (file) => {
  expect(findings('service-blocked', file)).toEqual([]);
});
