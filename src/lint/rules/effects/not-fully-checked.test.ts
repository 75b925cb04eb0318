import { expect, test } from 'vitest';
import { LintContext } from '../../context.ts';
import { findingsOf, lint } from '../../lint.ts';

test('says that checks were cut short, and still finds a closed site', () => {
  const context = new LintContext('User-agent: *\nDisallow: /\n', {});
  context.budget.spend(Number.POSITIVE_INFINITY);
  const rules = findingsOf(context).map(({ rule }) => rule);
  expect(rules).toEqual(expect.arrayContaining(['not-fully-checked', 'site-closed']));
});

test('passes a long file of ordinary rules', () => {
  const rules = Array.from({ length: 2000 }, (_, index) => `Disallow: /${index}/\n`);
  const problems = lint(`User-agent: *\nAllow: /1/a\n${rules.join('')}`);
  expect(problems.map(({ rule }) => rule)).not.toContain('not-fully-checked');
});
