import { expect, test } from 'vitest';
import { Budget } from '../analysis/budget.ts';
import { diffParsed } from '../analysis/diff.ts';
import { parse } from '../match/robots.ts';
import { viewOfDiff } from '../report/diff-view.ts';
import { countChanges } from './count-changes.ts';

const before = parse('');
const table = { columns: [], weightColumn: 'Revenue' };
const count = (compared, weights) =>
  countChanges(
    compared,
    [Object.entries(weights).map(([url, weight]) => ({ row: 1, url, weight, table }))],
    { site: undefined },
  );

test("a proof that is cut short still counts the main crawlers' URLs", async () => {
  const budget = new Budget();
  budget.spend(Infinity);
  const compared = diffParsed(before, parse('User-agent: Googlebot\nDisallow: /a'), { budget });
  expect(compared.diff.outcome).toBe('unknown');
  const { outcome, traffic } = await count(compared, { '/a': 0.1, '/a/b': 0.2, '/c': 1 });
  expect(outcome).toBe('different');
  expect(traffic[0]).toMatchObject({ agent: 'Googlebot', nowBlocked: 0.3, total: 1.3 });
});

test('the rules that do not fit are summed up, and are never the largest', async () => {
  const paths = Array.from({ length: 13 }, (_, i) => `/${i}/`);
  const after = parse(`User-agent: *\n${paths.map((path) => `Disallow: ${path}`).join('\n')}`);
  const diff = await count(
    diffParsed(before, after),
    Object.fromEntries(paths.map((path, i) => [path, i])),
  );
  const [{ rules, rest }] = viewOfDiff(diff, before, after).traffic[0].effects;
  expect([rules[0].rule, rest]).toEqual([
    'Disallow: /12/',
    '3 more rules: 3 URLs with 3 Revenue (4%)',
  ]);
});
