import { expect, test } from 'vitest';
import { diffParsed } from '../analysis/diff.ts';
import { parse } from '../match/robots.ts';
import { viewOfDiff } from './diff-view.ts';

function viewOf(was, is, options) {
  const [before, after] = [was, is].map((rules) => parse(`User-agent: *\n${rules}`));
  return viewOfDiff(
    diffParsed(before, after, { agents: ['bingbot'] }).diff,
    before,
    after,
    options,
  );
}

test.for([
  ['', 'Disallow: /cart # why', '`Disallow: /cart` now blocks URLs that start with /cart.'],
  ['Disallow: /cart', '', '`Disallow: /cart` no longer blocks URLs that start with /cart.'],
  ['Disallow: /', 'Disallow: /\nAllow: /a', '`Allow: /a` now allows URLs that start with /a.'],
  ['Disallow: /\nAllow: /a', 'Disallow: /', '`Disallow: /` now blocks URLs such as /a.'],
  ['Disallow: /a\nAllow: /a$', 'Disallow: /a', '`Disallow: /a` now blocks URLs such as /a.'],
  ['', 'Disallow: /[a](b)', '`Disallow: /[a](b)` now blocks URLs that start with `/[a](b)`.'],
  [
    'Disallow: /a',
    'Disallow: /b\nDisallow: /c',
    '2 changes block URLs that were allowed, and 1 change allows URLs that were blocked.',
  ],
])('from %j to %j: %s', ([before, after, headline]) => {
  expect(viewOf(before, after).headline).toBe(headline);
});

test('only the front end says how to list the changes that are not shown', () => {
  const many = Array.from('abcdefghijkl', (letter) => `Disallow: /${letter}`).join('\n');
  expect(viewOf('', many).caveats).toEqual(['2 changes not shown.']);
  expect(viewOf('', many, { fullList: 'Export' }).caveats).toEqual([
    '2 changes not shown; Export lists them.',
  ]);
});
