import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('reports a group that was written for one Allow', () => {
  const file = 'User-agent: *\nDisallow: /a\nUser-agent: Googlebot\nAllow: /b\n';
  expect(findings('rules-not-inherited', file)).toMatchObject([
    {
      severity: 'warning',
      line: 3,
      marked: 'Googlebot',
      example: '/a',
      fixed: 'User-agent: *\nDisallow: /a\nUser-agent: Googlebot\nDisallow: /a\nAllow: /b\n',
    },
  ]);
});

test('passes an exception to a closed site', () => {
  expect(
    findings(
      'rules-not-inherited',
      'User-agent: *\nDisallow: /\nUser-agent: Googlebot\nAllow: /\n',
    ),
  ).toEqual([]);
});

test('passes an exception for that path', () => {
  expect(
    findings(
      'rules-not-inherited',
      'User-agent: *\nDisallow: /a\nUser-agent: Googlebot\nAllow: /a\n',
    ),
  ).toEqual([]);
});

test('passes an ad crawler', () => {
  expect(
    findings(
      'rules-not-inherited',
      'User-agent: *\nDisallow: /a\nUser-agent: Mediapartners-Google\nDisallow:\n',
    ),
  ).toEqual([]);
});

const GENERAL = 'User-agent: *\nDisallow: /a/\nDisallow: /b/\n\n';
const severitiesIn = (group: string) =>
  findings('rules-not-inherited', `${GENERAL}${group}\n`).map(({ severity }) => severity);

test.each(['Allow: /', 'Disallow:', 'Disallow:\nAllow: /'])(
  'takes a group with only %j as meant, and offers no fix',
  (rules) => {
    const file = `${GENERAL}User-agent: Googlebot\n${rules}\n`;
    expect(findings('rules-not-inherited', file)).toMatchObject([
      { severity: 'info', fixed: undefined },
    ]);
  },
);

test.each([
  ['User-agent: bingbot\nDisallow: /search', ['warning']],
  ['User-agent: bingbot\nCrawl-delay: 5\nDisallow:', ['warning']],
  ['User-agent: msnbot\nDisallow: /search', ['warning']],
  ['User-agent: Googlebot\nUser-agent: bingbot\nDisallow: /search', ['warning', 'warning']],
  ['User-agent: Googlebot\nCrawl-delay: 5\n\nUser-agent: Twitterbot\nAllow: /', ['warning']],
  ['User-agent: bingbot\nDisallow: /a/', ['info']],
  ['User-agent: Googlebot-Image\nDisallow: /photos/', ['info']],
])('ranks %j as %j', (group, severities) => {
  expect(severitiesIn(group)).toEqual(severities);
});

test('copies no rule that would block scripts or styles', () => {
  const general = 'User-agent: *\nDisallow: /wp-admin/\nDisallow: /wp-includes/\nDisallow: /*?\n';
  const [{ fixed }] = findings(
    'rules-not-inherited',
    `${general}User-agent: Googlebot\nAllow: /*.js$\n`,
  );
  expect(fixed).toBe(`${general}User-agent: Googlebot\nDisallow: /wp-admin/\nAllow: /*.js$\n`);
});
