import type { Budget } from '../analysis/budget.ts';
import { compareRules } from '../analysis/comparison.ts';
import { type Dialect, dialects } from '../crawlers/dialects.ts';
import { patternOfText } from '../match/pattern.ts';
import { ROBOTS_TXT_RULE, type Rule } from '../match/rule.ts';
import { RuleSet } from '../match/rule-set.ts';
import type { OutputLine } from './record-lines.ts';

/** An Allow or a Disallow, and the comments that stand above it. */
export interface RuleLine extends OutputLine {
  readonly comments?: readonly OutputLine[];
}

/** What the lines mean with no vendor's quirks: the longest wins, and Allow wins a tie. */
export function rulesMeant(lines: readonly OutputLine[], dialect: Dialect): Rule[] {
  const rules = lines.map(
    ({ key, value }, i): Rule => ({
      pattern: patternOfText(value, dialect),
      priority: value.length,
      allow: key === 'Allow',
      line: i + 1,
      written: undefined,
    }),
  );
  return dialect.exemptsRobotsTxt ? [...rules, ROBOTS_TXT_RULE] : rules;
}

/**
 * Orders a group's rules so that crawlers which take the first match agree with those that take the
 * longest. A comment often heads several rules, so a group that has one keeps the config's order
 * where that is proved safe.
 */
export function orderRules(rules: readonly RuleLine[], budget: Budget): RuleLine[] {
  const longestFirst = rules.toSorted(
    (a, b) => b.value.length - a.value.length || allowsFirst(a, b),
  );
  if (!rules.some(({ comments }) => comments?.length)) return longestFirst;
  const orders = [rules.toSorted(allowsFirst), rules.toSorted((a, b) => allowsFirst(b, a))];
  return orders.find((order) => suitsFirstMatch(order, budget)) ?? longestFirst;
}

const allowsFirst = (a: OutputLine, b: OutputLine) =>
  Number(b.key === 'Allow') - Number(a.key === 'Allow');

function suitsFirstMatch(lines: readonly RuleLine[], budget: Budget): boolean {
  if (lines[0]?.key === lines.at(-1)?.key) return true;
  const dialect = dialects['first-match'];
  const meant = rulesMeant(lines, dialect);
  const read = meant.map((rule) =>
    rule === ROBOTS_TXT_RULE ? rule : { ...rule, priority: lines.length - rule.line },
  );
  return (
    compareRules(new RuleSet(meant), new RuleSet(read), dialect, { budget }).outcome === 'same'
  );
}
