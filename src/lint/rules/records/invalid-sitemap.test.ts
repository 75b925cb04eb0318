import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

const check = (file, options) => findings('invalid-sitemap', file, options);

test('completes a path', () => {
  expect(check('Sitemap: /s.xml', { url: 'https://a.test/robots.txt' })).toMatchObject([
    { severity: 'warning', marked: '/s.xml', fixed: 'Sitemap: https://a.test/s.xml' },
  ]);
});

test('completes a scheme', () => {
  expect(check('Sitemap: //b.test/s.xml', { url: 'https://a.test/robots.txt' })).toMatchObject([
    { fixed: 'Sitemap: https://b.test/s.xml' },
  ]);
});

test('reports a bad scheme', () => {
  expect(check('Sitemap: htps://a.test/s.xml')).toMatchObject([
    { marked: 'htps://a.test/s.xml', fixed: undefined },
  ]);
});

test('reports an empty value', () => {
  expect(check('Sitemap:')).toMatchObject([{ marked: 'Sitemap' }]);
});

test('passes what is in order', () => {
  expect(check('Sitemap: HTTPS://b.test/s.xml # main')).toEqual([]);
});

test('reports a scheme that is there twice', () => {
  expect(findings('invalid-sitemap', 'Sitemap: https://https://example.com/a.xml\n')).toMatchObject(
    [{ severity: 'warning', message: expect.stringContaining('scheme twice') }],
  );
});
