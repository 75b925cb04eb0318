import { expect, test } from 'vitest';
import { describeCrawlers, wordsOf } from './finding-view.ts';
import { repeats, worstProblems } from './worst-problems.ts';

/** `weights` has the clicks that each line blocks. */
function finding(id, weights = [], more = {}) {
  const rules = weights.map(([line, weight]) => ({ rule: { line }, count: 1, weight }));
  const weight = weights.reduce((sum, [, own]) => sum + own, 0);
  return { id, severity: 'error', message: id, rules, weight, examples: [{ url: '/' }], ...more };
}
const lint = (id, line, words = 'It is wrong.') =>
  finding(`lint/${id}`, [], { message: `robots.txt, line ${line}: ${words}` });
const worstOf = (...findings) =>
  worstProblems({ findings }).map(
    ({ finding, furtherRule }) => furtherRule?.rule.line ?? finding.id,
  );

// biome-ignore format: a table
const PAGES = finding('page-blocked', [[3, 900], [4, 50]]);

test('a finding with the same cause gives way to another finding, or to the next rule', () => {
  const repeat = finding('sitemap-url-blocked', [[3, 900]]);
  const asset = finding('asset-blocked', [[5, 0]]);
  const hreflang = finding('hreflang-blocked', [[4, 50]]);
  expect(worstOf(PAGES, repeat, hreflang, asset)).toEqual([
    'page-blocked',
    'hreflang-blocked',
    'asset-blocked',
  ]);
  expect(worstOf(PAGES, repeat, asset)).toEqual(['page-blocked', 'asset-blocked', 4]);
});

test('the next rule comes before less traffic, a slip in the file and any warning', () => {
  const warning = finding('page-error', [], { severity: 'warning' });
  const light = finding('page-noindex', [], { weight: 5 });
  for (const other of [warning, light, lint('misspelt-key', 9)])
    expect(worstOf(PAGES, other)).toEqual(['page-blocked', 4, other.id]);
});

test('a lint finding and the URLs that its line blocks are one problem', () => {
  const closed = finding('page-blocked', [[2, 9]]);
  expect(worstOf(lint('site-closed', 2), closed)).toEqual(['lint/site-closed']);
});

test.each([
  ['It is UTF-16. Save it as UTF-8.', 'It is UTF-16.', 'Save it as UTF-8.'],
  ['It is odd. Write `a. b`. So it fails.', 'It is odd. So it fails.', 'Write `a. b`.'],
  ['It is odd. To block it, write `/`.', 'It is odd.', 'To block it, write `/`.'],
  ['`a. Write b` is no directive.', '`a. Write b` is no directive.', undefined],
])('"%s" is split into what is wrong and what to do', (words, wrong, advice) => {
  expect(wordsOf(lint('a', 1, words))).toEqual({ message: `robots.txt, line 1: ${wrong}`, advice });
});

test('Googlebot-Image is named first for an image', () => {
  const counts = ['bingbot', 'Googlebot-Image'].map((agent) => ({ agent, count: 3 }));
  const images = finding('image-blocked', [], { count: 3, counts });
  const report = { agents: ['Googlebot', 'bingbot'] };
  expect(describeCrawlers(images, report, (names) => names.join(', '))).toBe(
    'For Googlebot-Image, bingbot.',
  );
});

test('a finding repeats those above only if it has no rule or detail of its own', () => {
  const linked = { examples: [{ url: '/a', linkedFrom: ['/'] }] };
  const others = [finding('a', [[4, 1]]), finding('b', [[5, 1]]), finding('c', [[4, 1]], linked)];
  expect(others.map((other) => repeats(other, [PAGES]))).toEqual([true, false, false]);
});
