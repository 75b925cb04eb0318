import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as any from '../../../test/arbitraries.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../../test/property.js';
import { crawlers } from '../../crawlers/registry.ts';
import { parse } from '../../match/robots.ts';
import { diff } from '../diff.ts';
import { checkExpectations } from './check.ts';
import { expectationsFrom } from './init.ts';

const outcomeAfter = (file, changed) =>
  checkExpectations(changed, expectationsFrom(parse(file))).outcome;
const lines = (count, lineOf) => Array.from({ length: count }, (_, i) => `${lineOf(i)}\n`).join('');

test.for([
  ['Yandex', "Disallow: /*'", "Disallow: /*'$"],
  ['Googlebot', 'Disallow: /*{', 'Disallow: /*{$'],
  ['Googlebot', 'Disallow: /*{', 'Disallow: /*{\nAllow: /x*{'],
  ['Googlebot-Foo2', 'Disallow: /a', 'Disallow: /b'],
  ['*', 'Disallow: /a,/b', 'Disallow: /a,/b$'],
  ['*', 'Disallow: /a\nAllow: /a', 'Disallow: /a\nAllow: /a$'],
  ['*', 'Disallow: /cart/', 'Disallow: /cart'],
  ['*', 'Disallow: /*.pdf$', 'Disallow: /*.pdf'],
  ['*', 'Disallow: /\nAllow: /a\nDisallow: /ab', 'Disallow: /\nAllow: /a$\nDisallow: /ab'],
])('for %s, %j passes and %j fails', ([agent, ...rules]) => {
  const [file, changed] = rules.map((text) => `User-agent: ${agent}\n${text}`);
  expect([outcomeAfter(file, file), outcomeAfter(file, changed)]).toEqual(['pass', 'fail']);
});

test('a new Disallow elsewhere passes', () => {
  const file = 'User-agent: *\nDisallow: /cart/\n';
  expect(outcomeAfter(file, `${file}Disallow: /new/`)).toBe('pass');
});

test.for([
  'User-agent: *\nDisallow: /admin/\n',
  'User-agent: *\nDisallow: /admin/\nUser-agent: Googlebot\nUser-agent: Yandex\nDisallow: /g/\nUser-agent: Foo\nUser-agent: __usage_ai-training\nDisallow: /\n',
  'User-agent: Googlebot\nDisallow: /admin/\n',
])(
  'after %j, no known crawler can be let in or shut out unnoticed',
  { timeout: 60_000 },
  (file) => {
    const before = parse(file);
    const expectations = expectationsFrom(before);
    expect(checkExpectations(file, expectations).outcome).toBe('pass');
    expect(JSON.stringify(expectations).length).toBeLessThan(3000);
    let caught = 0;
    for (const { name } of crawlers) {
      for (const rule of ['Allow: /', 'Disallow: /']) {
        const changed = `${file}User-agent: ${name}\n${rule}`;
        const paths = rule === 'Allow: /' ? ['/', '/admin/', '/g/'] : ['/'];
        const after = parse(changed);
        if (paths.every((path) => before.isAllowed(path, name) === after.isAllowed(path, name)))
          continue;
        caught++;
        expect(checkExpectations(changed, expectations).outcome, changed).toBe('fail');
      }
    }
    expect(caught).toBeGreaterThan(crawlers.length / 2);
  },
);

test('a new group passes if it keeps what was blocked', () => {
  const file = 'User-agent: *\nDisallow: /admin/\n';
  const groups = 'User-agent: GPTBot\nDisallow: /admin/\nUser-agent: AdsBot-Google\nDisallow: /b/';
  expect(outcomeAfter(file, file + groups)).toBe('pass');
});

test('"*" is only the unnamed crawler, and fallsBackTo is all who read that group', () => {
  const file = 'User-agent: *\nDisallow: /a\nUser-agent: GPTBot\nAllow: /';
  const failing = (agents) =>
    checkExpectations(file, [{ agents, blocked: '/a' }]).failures.flatMap((each) => each.agents);
  expect([failing('*'), failing({ fallsBackTo: '*' })]).toEqual([[], ['GPTBot']]);
  expect(() => failing({ fallsBackTo: 'Gogglebot' })).toThrow('No known crawler obeys');
});

test('an Allow with many exceptions is still held open', () => {
  const file = `User-agent: *\nDisallow: /\n${lines(30, (i) => `Disallow: /a/${i}`)}Allow: /a/`;
  expect([outcomeAfter(file, file), outcomeAfter(file, `${file}$`)]).toEqual(['pass', 'fail']);
});

test('changing a rule fails if that opens a URL, closes an allowed one, or shortens a Disallow', {
  timeout: PROPERTY_TIMEOUT,
}, () => {
  const quirky = fc.constantFrom("/*'", '/*{', '/*^a', '/a|', '/a,/b', '/a$*', '/*%27');
  const pattern = fc.oneof(any.pattern, any.plainPattern, quirky);
  const rule = fc.tuple(fc.constantFrom('Allow', 'Disallow', 'Disallow'), pattern);
  const edit = fc.oneof(
    fc.constantFrom('$', 'a', '*b', '/').map((end) => ([key, value]) => [key, value + end]),
    pattern.map((other) => ([key]) => [key, other]),
    fc.constant(([key, value]) => [key === 'Allow' ? 'Disallow' : 'Allow', value]),
    fc.constant(() => ['# gone', '']),
    fc.constant(shorten),
  );
  const agent = fc.constantFrom('*', 'Googlebot', 'bingbot', 'Yandex', 'Googlebot-Foo2', 'foo');
  const inputs = [agent, fc.array(rule, { minLength: 1, maxLength: 4 }), fc.nat(), edit];
  let caught = 0;
  checkProperty(500, inputs, (name, rules, place, change) => {
    const at = place % rules.length;
    const [file, changed] = [rules, rules.with(at, change(rules[at]))].map((list) =>
      [`User-agent: ${name}`, ...list.map((parts) => parts.join(': '))].join('\n'),
    );
    const expectations = expectationsFrom(parse(file));
    expect(checkExpectations(file, expectations).outcome).toBe('pass');
    const isLoneDisallowCut =
      change === shorten && rules.length === 1 && /^\/[ab/]+\$?$/.test(rules[0][1]);
    // An Allow that repeats the default decides nothing, so what closes under it is "elsewhere".
    const isNeeded = (line, agents) => {
      const without = file
        .split('\n')
        .with(line - 1, '')
        .join('\n');
      return line > 0 && diff(file, without, { agents }).changes.length > 0;
    };
    const mustFail = diff(file, changed).changes.some(
      ({ agents, dialect, example, before, after }) =>
        !dialect &&
        example !== '/robots.txt' &&
        (after.allowed ||
          isLoneDisallowCut ||
          (before.line && isNeeded(before.line, agents.slice(0, 1)))),
    );
    if (!mustFail) return;
    caught++;
    expect(checkExpectations(changed, expectations).outcome).toBe('fail');
  });
  expect(caught).toBeGreaterThan(100);
});

function shorten([key, value]) {
  return [key, value.slice(0, -1)];
}

const AGENTS = lines(3000, (i) => `User-agent: n${i}`);

test.for([
  ['rules', lines(3000, (i) => `Disallow: /${i}/`)],
  ['rules with exceptions', lines(3000, (i) => `Disallow: /${i}/\nAllow: /${i}/a`)],
])(
  'thousands of agents above thousands of %s are listed a few times only',
  { timeout: 60_000 },
  ([, rules]) => {
    const expectations = expectationsFrom(parse(AGENTS + rules));
    expect(JSON.stringify(expectations).length).toBeLessThan(3 * (AGENTS + rules).length);
    const { failures } = checkExpectations(`${AGENTS}Disallow:`, expectations);
    expect([failures.length, failures[0].agents.length]).toEqual([3000, 3000]);
    expect(failures.at(-1)).toMatchObject({ moreAgents: 2990 });
    expect(checkExpectations(AGENTS + rules, expectations).outcome).toBe('pass');
  },
);

test('thousands of ways to combine groups are refused or unknown, and never compiled', () => {
  const own = lines(3000, (i) => `User-agent: n${i}\nDisallow: /own${i}`);
  const file = AGENTS + lines(3000, (i) => `Disallow: /${i}/`) + own;
  expect(() => expectationsFrom(parse(file))).toThrow('over 600,000 rules in all');
  expect(diff(file, `# the same\n${file}`).outcome).toBe('same');
  const agents = Array.from({ length: 3000 }, (_, i) => ({ token: `n${i}` }));
  expect(checkExpectations(file, [{ agents, blocked: '/1/*' }]).outcome).toBe('unknown');
});
