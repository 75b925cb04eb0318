import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('reports a framework’s folder', () => {
  const file = 'User-agent: *\nDisallow: /_next/\n';
  expect(findings('blocked-assets', file)).toMatchObject([
    {
      severity: 'warning',
      line: 2,
      marked: '/_next/',
      example: '/_next/static/chunks/main.js',
      fixed: undefined,
    },
  ]);
});

test('reports all scripts', () => {
  const file = 'User-agent: *\nDisallow: /*.js$\n';
  expect(findings('blocked-assets', file)).toMatchObject([
    { severity: 'warning', line: 2, marked: '/*.js$', example: '/page.js', fixed: undefined },
  ]);
});

test('notes only the images when the scripts are excepted', () => {
  expect(
    findings('blocked-assets', 'User-agent: *\nDisallow: /_next/\nAllow: /_next/static/\n'),
  ).toMatchObject([{ severity: 'info', example: expect.stringContaining('/_next/image?') }]);
});

test('passes another crawler', () => {
  expect(findings('blocked-assets', 'User-agent: GPTBot\nDisallow: /js/\n')).toEqual([]);
});

const WORDPRESS = 'User-agent: *\nDisallow: /wp-admin/\n';

test.each([
  ['/wp-content/uploads/', '/wp-content/uploads/2026/01/photo.jpg'],
  ['/wp-content/plugins/', '/wp-content/plugins/forms/style.css'],
  ['/wp-', '/wp-content/themes/site/style.css'],
  ['/*?', '/wp-includes/js/jquery/jquery.js?ver=3'],
  ['*?ver=', '/wp-includes/js/jquery/jquery.js?ver=3'],
])('reports %s on WordPress', (value, example) => {
  expect(findings('blocked-assets', `${WORDPRESS}Disallow: ${value}\n`)).toMatchObject([
    { severity: 'warning', line: 3, example },
  ]);
});

test.each(['/wp-content/uploads/', '/wp-includes', '*/js/', '/*.css?'])(
  'reports %s on its own',
  (value) => {
    expect(findings('blocked-assets', `User-agent: *\nDisallow: ${value}\n`)).toMatchObject([
      { severity: 'warning', line: 2 },
    ]);
  },
);

test.each([
  'User-agent: *\nDisallow: /*?\n',
  `${WORDPRESS}Disallow: /*?s=\nDisallow: /wp-content/uploads/private/\nDisallow: /*.jpg$\n`,
  `${WORDPRESS}Disallow: /*?\nAllow: /*.js?\nAllow: /*.css?\n`,
])('passes %j', (file) => {
  expect(findings('blocked-assets', file)).toEqual([]);
});
