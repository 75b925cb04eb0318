import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';
import { splitAtCode } from '../../../common/code-span.ts';

test('reports a folder', () => {
  const file = 'User-agent: *\nDisallow: admin/\n';
  expect(findings('missing-slash', file)).toMatchObject([
    {
      severity: 'error',
      line: 2,
      marked: 'admin/',
      example: '/admin/',
      fixed: 'User-agent: *\nDisallow: /admin/\n',
    },
  ]);
});

test('reports an extension', () => {
  const file = 'User-agent: *\nDisallow: .pdf$\n';
  expect(findings('missing-slash', file)).toMatchObject([
    {
      severity: 'error',
      line: 2,
      marked: '.pdf$',
      example: '/page.pdf',
      fixed: 'User-agent: *\nDisallow: /*.pdf$\n',
    },
  ]);
});

test('reports a path that another rule covers', () => {
  const file = 'User-agent: *\nDisallow: /a\nDisallow: a/b\n';
  expect(findings('missing-slash', file)).toMatchObject([
    {
      severity: 'info',
      line: 3,
      marked: 'a/b',
      fixed: 'User-agent: *\nDisallow: /a\nDisallow: /a/b\n',
    },
  ]);
});

test('passes a leading `*`', () => {
  expect(findings('missing-slash', 'User-agent: *\nDisallow: *.pdf$\n')).toEqual([]);
});

test('passes an empty rule', () => {
  expect(findings('missing-slash', 'User-agent: *\nDisallow:\n')).toEqual([]);
});

test.each([
  ['Disallow: all', 'Disallow: /\n'],
  ['Disallow: "Everything"', 'Disallow: /\n'],
  ['Allow: all', 'Allow: /\n'],
  ['Disallow: none', 'Disallow:\n'],
  ['Disallow: ""', 'Disallow:\n'],
  ['Disallow: /a/\nDisallow: none', 'Disallow: /a/\n'],
  ['Disallow: all/', 'Disallow: /all/\n'],
  ['Disallow: example.com/a/', 'Disallow: /a/\n'],
  ['Disallow: index.php', 'Disallow: /index.php\n'],
  ['Disallow: `/a/`', 'Disallow: /a/\n'],
])('mends %j as its author meant', (rules, meant) => {
  expect(findings('missing-slash', `User-agent: FooBot\n${rules}\n`)).toMatchObject([
    { fixed: `User-agent: FooBot\n${meant}` },
  ]);
});

test('keeps a backtick in the advice, and writes it as crawlers send it', () => {
  const [{ message, fixed }] = findings('missing-slash', 'User-agent: *\nDisallow: pri`vate/\n');
  expect(splitAtCode(message)).toContain('/pri`vate/');
  expect(fixed).toBe('User-agent: *\nDisallow: /pri%60vate/\n');
});

test.each(['admin,cart', 'admin, cart'])('takes `%s` for a list, not for one path', (value) => {
  expect(findings('missing-slash', `User-agent: *\nDisallow: ${value}\n`)).toMatchObject([
    { severity: 'error', code: 'second-path', example: '/admin', fixed: undefined },
  ]);
});
