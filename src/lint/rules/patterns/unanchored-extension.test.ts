import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test('reports a file type', () => {
  const file = 'User-agent: *\nDisallow: /*.pdf\n';
  expect(findings('unanchored-extension', file)).toMatchObject([
    { severity: 'info', line: 2, marked: '/*.pdf', fixed: undefined },
  ]);
});

test('passes an anchor', () => {
  expect(findings('unanchored-extension', 'User-agent: *\nDisallow: /*.pdf$\n')).toEqual([]);
});

test('gives an example in the rule’s own folder', () => {
  expect(
    findings('unanchored-extension', 'User-agent: *\nDisallow: /cdn/wpm/*.js\n'),
  ).toMatchObject([{ example: '/cdn/wpm/page.js-guide.html' }]);
});
