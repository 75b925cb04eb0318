// The work of a proof is counted where it is done, since a budget cannot see what it is not charged.
import { describe, expect, onTestFinished, test } from 'vitest';
import { countSteps, expectSteps, repeat } from '../../test/steps.js';
import { dialects } from '../crawlers/dialects.ts';
import { parse } from '../index.ts';
import * as pattern from '../match/pattern.ts';
import * as rule from '../match/rule.ts';
import { RuleIndex } from '../match/rule-index.ts';
import { compileRules } from '../match/rules.ts';
import { beginTable } from '../match/table-writer.ts';
import * as records from '../syntax/records.ts';
import { Budget } from './budget.ts';
import { proveClaim } from './claim.ts';
import { compareRules } from './comparison.ts';
import { deadRules } from './dead-rules.ts';
import { diff, diffParsed } from './diff.ts';
import { checkExpectations } from './expectations/check.ts';
import { expectationsFrom } from './expectations/init.ts';
import { commonInstances } from './instances.ts';
import { RuleSpace } from './rule-space.ts';

const STAR = 'User-agent: *\n';
const agentLines = (count) => repeat(count, (i) => `User-agent: n${i}\n`);
const plainRules = (count) => repeat(count, (i) => `Disallow: /${i}/\n`);
const chain = (letters) => `/*${[...letters].join('*')}`;
const [LOWER, UPPER] = [chain('abcdefghijklmnop'), chain('ABCDEFGHIJKLMNOP')];

/** Each agent combines one large group with a small one of its own. */
const combining = (count) =>
  agentLines(count) +
  plainRules(count) +
  repeat(count, (i) => `User-agent: n${i}\nDisallow: /own${i}\n`);

const verdicts = { owner: RuleIndex.prototype, name: 'winner' };
const rulesRead = { owner: Object.getPrototypeOf(beginTable()), name: 'addRow' };
const rulesCompiled = { owner: RuleIndex, name: 'over', weigh: (table) => table.count };
const charges = { owner: Budget.prototype, name: 'spend' };

const compile = (lines) =>
  compileRules(
    lines
      .trim()
      .split('\n')
      .map((text, i) => {
        const [key, value] = text.split(': ');
        return rule.makeRule(value, key === 'Allow', i + 1, undefined, dialects.rfc);
      }),
  );

/** Makes every budget a hundredth of its size, to reach the end of a default one quickly. */
function shrinkBudgets() {
  const { spend } = Budget.prototype;
  Budget.prototype.spend = function (steps) {
    return spend.call(this, steps * 100);
  };
  onTestFinished(() => {
    Budget.prototype.spend = spend;
  });
}

describe('a budget', () => {
  test('ends the search for URLs that two patterns share', () => {
    const shared = commonInstances(chain('abcdefgh'), chain('ABCDEFGH'), new Budget(1000));
    expect([...shared].length).toSatisfy((count) => count > 0 && count < 1000);
  });

  test('ends the list of rules that overlap a pattern', () => {
    const space = RuleSpace.of(compile(plainRules(1000)));
    const rivals = space.overlapping('/*a', false, 1000, new Budget(100));
    expect([...rivals].length).toSatisfy((count) => count > 0 && count <= 100);
  });

  test('ends the search for dead rules', () => {
    const rules = compile(repeat(2000, (i) => `Disallow: /*a${i}b\n`));
    expectSteps(verdicts, 25, () => deadRules(rules, new Budget(10_000)));
  });

  test('pays for a verdict by the wildcard rules that it may try', () => {
    const rules = compile(repeat(2000, (i) => `Disallow: /*a${i}b\n`));
    const options = { budget: new Budget(10_000), limit: 1000 };
    expectSteps(verdicts, 100, () =>
      compareRules(compile('Allow: /'), rules, dialects.rfc, options),
    );
  });

  test('pays for a verdict by the length of its path, and ends a comparison', () => {
    const rules = compile(repeat(200, (i) => `Disallow: /${i}/${'a'.repeat(2000)}\n`));
    const options = { budget: new Budget(10_000), limit: 1000 };
    expectSteps(verdicts, 30, () =>
      compareRules(compile('Allow: /'), rules, dialects.rfc, options),
    );
  });

  test('pays for the rules that a diff compiles', () => {
    const [before, after] = [parse(combining(300)), parse(combining(301))];
    const options = { budget: new Budget(100_000), limit: 1 };
    expectSteps(rulesCompiled, 10_000, () =>
      expect(diffParsed(before, after, options).diff.complete).toBe(false),
    );
  });

  test('pays for the records that a diff reads', () => {
    const file = parse(
      `${agentLines(300)}${repeat(300, (i) => `Crawl-delay: ${i}\n`)}Disallow: /\n` +
        repeat(300, (i) => `User-agent: n${i}\nCrawl-delay: 1\nDisallow: /\n`),
    );
    const agents = Array.from({ length: 300 }, (_, i) => `n${i}`);
    const recordsRead = { owner: records, name: 'recordsOfType', weigh: (list) => list.length };
    expectSteps(recordsRead, 30_000, () =>
      diffParsed(file, file, { agents, budget: new Budget(10_000) }),
    );
  });
});

describe('the default budget', () => {
  // The last two hide every overlap of the first two, but only trying them all could show it.
  const TOP = '*'.repeat(40);
  const HARD = `${STAR}Disallow: ${LOWER}\nAllow: ${UPPER}*\nAllow: /*a*A${TOP}\nAllow: /*A*a${TOP}\n`;
  const CROSSING = repeat(300, (i) => `Disallow: /*a${i}-\nAllow: /*b${i}-long\n`);

  test('ends a diff', () => {
    shrinkBudgets();
    expectSteps(verdicts, 20_000, () =>
      expect(diff(HARD, `${HARD}Disallow: ${LOWER}**`).outcome).toBe('unknown'),
    );
  });

  test('ends a claim', () => {
    shrinkBudgets();
    const rules = compile(`Disallow: ${LOWER}\nAllow: /*a*A${TOP}\nAllow: /*A*a${TOP}`);
    const claim = { pattern: UPPER, except: [], allowed: true };
    expectSteps(verdicts, 20_000, () =>
      expect(proveClaim(rules, dialects.rfc, claim).outcome).toBe('unknown'),
    );
  });

  test('is shared by all hard expectations, and leaves the easy ones their own', () => {
    shrinkBudgets();
    const file = `${STAR}Disallow: ${LOWER}\nAllow: /*a*A${TOP}\nAllow: /*A*a${TOP}\n`;
    const hard = Array.from({ length: 20 }, (_, i) => `${UPPER}*${i}*`);
    const expectations = [{ agents: 'Googlebot', allowed: [...hard, '/*a*A*'] }];
    expectSteps(verdicts, 20_000, () =>
      expect(checkExpectations(file, expectations)).toMatchObject({
        outcome: 'unknown',
        passed: 1,
      }),
    );
  });

  test('ends the writing of expectations', () => {
    shrinkBudgets();
    expectSteps(charges, 1_200_000, () =>
      expect(() => expectationsFrom(parse(STAR + CROSSING))).toThrow('to write expectations for'),
    );
  });

  test('ends the check that each exception applies', () => {
    shrinkBudgets();
    const list = (name) => Array.from({ length: 500 }, (_, i) => `/*${name}-${i}.pdf$`);
    const expectations = [{ agents: 'Googlebot', blocked: list('a'), except: list('b*a') }];
    expectSteps(charges, 250_000, () =>
      expect(() => checkExpectations('', expectations)).toThrow('too many'),
    );
  });

  test('for compiling ends a check of crawlers that combine groups in many ways', () => {
    shrinkBudgets();
    const agents = Array.from({ length: 300 }, (_, i) => ({ token: `n${i}` }));
    expectSteps(rulesCompiled, 7000, () =>
      checkExpectations(combining(300), [{ agents, blocked: '/1/*' }]),
    );
  });
});

describe('work that is spared', () => {
  test('patterns that cannot end alike are not walked together', () => {
    const shared = () => commonInstances(`${LOWER}.pdf\n`, `${UPPER}.png\n`, new Budget());
    expectSteps(charges, 1, () => expect([...shared()]).toEqual([]));
  });

  test('a rule meets only the rivals whose heads agree with its own', () => {
    const space = RuleSpace.of(compile(plainRules(1000)));
    expectSteps(charges, 10, () =>
      expect([...space.overlapping('/500', false, 1000, new Budget())]).toHaveLength(1),
    );
  });

  test('a comparison tries only the rules that changed', () => {
    const [before, after] = [compile(plainRules(1000)), compile(plainRules(1001))];
    expectSteps(verdicts, 20, () =>
      expect(compareRules(before, after, dialects.rfc).outcome).toBe('different'),
    );
  });

  test('a comparison stops at its limit of changes', () => {
    const [before, after] = [compile('Allow: /'), compile(plainRules(1000))];
    expectSteps(verdicts, 100, () => compareRules(before, after, dialects.rfc, { limit: 5 }));
  });

  test('a diff reads each group once for each dialect, and compiles none that is unchanged', () => {
    const file = combining(300);
    const compare = () => expect(diff(file, `# the same\n${file}`).outcome).toBe('same');
    expectSteps(rulesRead, 2 * 600 * Object.keys(dialects).length, compare);
    expect(countSteps(rulesCompiled, compare)).toBe(0);
  });

  test('a diff reads the records that agents share for each dialect, and not for each agent', () => {
    const file = agentLines(300) + repeat(300, (i) => `Crawl-delay: ${i}\n`);
    const stepsCharged = { ...charges, weigh: (steps) => steps };
    // Reading a record costs 50 steps, in each of two files, for known and for possible crawlers.
    expectSteps(stepsCharged, 4 * 50 * 301 * Object.keys(dialects).length, () =>
      expect(diff(file, file).outcome).toBe('same'),
    );
  });

  test('many claims share one preparation of the rules and of the exceptions', () => {
    const rules = compile(plainRules(500));
    const except = Array.from({ length: 500 }, (_, i) => `/x${i}`);
    expectSteps({ owner: pattern, name: 'literalsOf' }, 1002, () => {
      for (let i = 0; i < 20; i++) {
        proveClaim(rules, dialects.rfc, { pattern: `/${i}/`, except, allowed: false });
      }
    });
  });

  test('expectations are refused before too many combinations of groups are compiled', () => {
    const robots = parse(combining(800));
    const write = () => expect(() => expectationsFrom(robots)).toThrow('600,000');
    expect(countSteps(rulesCompiled, write, 0)).toBe(0);
  });
});
