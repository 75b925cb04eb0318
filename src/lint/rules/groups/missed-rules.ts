import type { KeyLine } from '../../document.ts';
import { type Example, findExample } from '../../facts/example-paths.ts';
import type { BudgetedReader } from '../../facts/readers.ts';
import type { MissedRule } from './messages.ts';

/** A path that one of these Disallow lines matches, and that the crawler may crawl all the same. */
export function openDespite(reader: BudgetedReader, disallows: readonly KeyLine[]) {
  return findExample(reader, disallows, ({ allowed }) => allowed)?.verdict;
}

/** The values of a finding about a crawler that may crawl a path that a rule for `*` blocks. */
export function missedRuleOf(
  { crawler, name, token }: BudgetedReader,
  { verdict, rule }: Example,
): MissedRule {
  const isUnconfirmed =
    token !== null && token !== name && crawler?.unconfirmedSteps.includes(token);
  const unconfirmedToken = isUnconfirmed ? token : undefined;
  return { verdict, line: rule.number, unconfirmedToken };
}
