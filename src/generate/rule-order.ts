import type { Budget } from '../analysis/budget.ts';
import { compareRules } from '../analysis/comparison.ts';
import { type Dialect, dialects } from '../crawlers/dialects.ts';
import { compileRules, ROBOTS_TXT_RULE, type Rule } from '../match/internal.ts';
import { isMisfit, patternOfText } from '../match/pattern.ts';
import { RULE_ORDERS, type RuleOrder } from './config.ts';
import type { OutputLine } from './record-lines.ts';

/** What the lines mean with no vendor's quirks: the longest wins, and Allow wins a tie. */
export function rulesMeant(lines: readonly OutputLine[], dialect: Dialect): Rule[] {
  const rules = lines
    .map(
      ({ key, value }, i): Rule => ({
        pattern: patternOfText(value, dialect),
        priority: value.length,
        allow: key === 'Allow',
        line: i + 1,
        written: undefined,
      }),
    )
    .filter(({ pattern }) => !isMisfit(pattern));
  return dialect.exemptsRobotsTxt ? [...rules, ROBOTS_TXT_RULE] : rules;
}

/**
 * Unless an order is stated, crawlers that take the first match will agree with those that take the
 * longest. A comment often heads several rules, so a group that has one keeps the config's order
 * where that is proved safe.
 */
export function orderRules(
  rules: readonly OutputLine[],
  stated: RuleOrder | undefined,
  budget: Budget,
): OutputLine[] {
  if (stated) return inOrder(rules, stated);
  const longest = longestFirst(rules);
  if (!rules.some(({ comments }) => comments?.length)) return longest;
  const order = RULE_ORDERS.find((each) => readAlike(inOrder(rules, each), longest, budget));
  return order ? inOrder(rules, order) : longest;
}

/** The order that a config must state to keep what a file's rules mean, if it needs one and has one. */
export function orderOfFile(rules: readonly OutputLine[], budget: Budget): RuleOrder | undefined {
  if (readAlike(rules, longestFirst(rules), budget)) return undefined;
  return RULE_ORDERS.find((order) => readAlike(rules, inOrder(rules, order), budget));
}

const allowsFirst = (a: OutputLine, b: OutputLine) =>
  Number(b.key === 'Allow') - Number(a.key === 'Allow');

const longestFirst = (rules: readonly OutputLine[]) =>
  rules.toSorted((a, b) => b.value.length - a.value.length || allowsFirst(a, b));

const inOrder = (rules: readonly OutputLine[], order: RuleOrder) =>
  rules.toSorted((a, b) => (order === 'allow-first' ? allowsFirst(a, b) : allowsFirst(b, a)));

/** Whether two orders of the same rules are proved alike to a crawler that takes the first match. */
function readAlike(
  some: readonly OutputLine[],
  others: readonly OutputLine[],
  budget: Budget,
): boolean {
  if (some.every(({ key }) => key === some[0]?.key)) return true;
  const dialect = dialects['first-match'];
  const compile = (lines: readonly OutputLine[]) =>
    compileRules(
      rulesMeant(lines, dialect).map((rule) =>
        rule === ROBOTS_TXT_RULE ? rule : { ...rule, priority: -rule.line },
      ),
    );
  return compareRules(compile(some), compile(others), dialect, { budget }).outcome === 'same';
}
