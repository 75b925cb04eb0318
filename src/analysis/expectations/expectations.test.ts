import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkProperty } from '../../../test/property.js';
import { purposes } from '../../crawlers/crawler.ts';
import { generate } from '../../generate/index.ts';
import { parse } from '../../match/robots.ts';
import { diff } from '../diff.ts';
import { checkExpectations } from './check.ts';
import { expectationsFrom } from './init.ts';

const forAll = (...lines) => `User-agent: *\n${lines.join('\n')}`;
const check = (file, item, options) =>
  checkExpectations(file, [{ agents: 'Googlebot', ...item }], options);

describe('entries', () => {
  test.for([
    ['Disallow: /about/', { allowed: '/about' }, undefined],
    ['Disallow: /about/', { allowed: '/about*' }, '/about/'],
    ['Disallow: /a/$', { blocked: '/a/$' }, undefined],
    ['Disallow: /*.pdf$', { blocked: '/*.pdf$' }, undefined],
    ['Disallow: /*.pdf$', { blocked: '/*.pdf' }, '/page.pdfpage'],
    [
      'Disallow: /caf%C3%A9%20menu/',
      { blocked: ['/café menu/*', '/café menu/a', '/caf%c3%a9%20menu/*'] },
      undefined,
    ],
    ['Disallow: /a b/', { blocked: '/a b/*' }, '/a%20b/'],
    ["Disallow: /*'", { blocked: "/*'" }, '/page%27'],
    [
      'Disallow: /a/',
      { blocked: ['https://example.com/a/*', 'https://EXAMPLE.com/a/b'] },
      undefined,
    ],
    ['Disallow: /a/\nAllow: /a/b', { blocked: '/a/*', except: '/a/b' }, '/a/bpage'],
    [
      'Disallow: /a/\nAllow: /a/b',
      { blocked: '/a/*', allowed: '/a/b', except: '/a/b*' },
      undefined,
    ],
    ["Disallow: /*'", { blocked: { rule: "/*'" } }, undefined],
    ["Disallow: /*'$", { blocked: { rule: "/*'" } }, "/page'page"],
    ['Disallow: /a,/b', { blocked: '/a\\,/b*' }, undefined],
    ['Disallow: /a,/b/', { blocked: '/a\\,/b*' }, '/a,/b'],
    ['Disallow: /', { agents: '*', blocked: '/*' }, undefined],
    ['Disallow: /robots.txt$', { allowed: '/*' }, undefined],
  ])('%j with %j has the counter-example %s', ([rules, item, example]) => {
    const { outcome, failures } = check(forAll(rules), item);
    expect([outcome, failures[0]?.example]).toEqual([example ? 'fail' : 'pass', example]);
  });

  test('crawlers that fail alike are grouped', () => {
    const file = `${forAll('Disallow: /a')}\nUser-agent: GPTBot\nDisallow: /`;
    const { failures } = check(file, { agents: ['googlebot', 'GPTBot', 'Bingbot'], allowed: '/a' });
    expect(failures.map(({ agents, rule }) => [agents, rule.line])).toEqual([
      [['Googlebot', 'bingbot'], 2],
      [['GPTBot'], 4],
    ]);
  });

  test.for(['', '\ufeff# Nothing here\n', 'Sitemap: https://example.com/s.xml'])(
    '%j is a file without rules',
    (file) => {
      expect(check(file, { allowed: '/*' }).outcome).toBe('pass');
    },
  );

  test('a name that nobody knows is warned of', () => {
    const item = { agents: 'OurIndexer', allowed: '/' };
    expect(check('', item).warnings).toHaveLength(1);
    expect(check('User-agent: OurIndexer\nDisallow:', item).warnings).toEqual([]);
  });
});

test.for([
  [{ blocked: '/admin/' }, 'Write /admin/* for everything under it, or /admin/$'],
  [{ blocked: 'https://example.com' }, 'ambiguous'],
  [{ alowed: '/' }, 'did you mean allowed?'],
  [{ disallow: '/a' }, 'did you mean blocked?'],
  [{}, 'expects nothing'],
  [{ allowed: [] }, 'is empty'],
  [{ allowed: [''] }, 'An entry is'],
  [{ allowed: 'admin' }, 'must start with /'],
  [{ allowed: '/a, /b' }, 'several paths'],
  ...['/admin/*,/cart/*', '/admin/,/cart/', '/admin/*;/cart/*', '*.pdf|*.doc', '/{a,b}/*'].map(
    (blocked) => [{ blocked }, 'several paths run together'],
  ),
  [{ allowed: '/*', except: '/a*,/b*' }, 'several paths run together'],
  [{ allowed: 'https://example.com/a,https://me:pw@example.com/b' }, ',https://example.com/b"'],
  [{ allowed: { rule: '/a b' } }, 'No URL'],
  [{ allowed: { rule: '' } }, 'value of one Allow or Disallow line'],
  [{ agents: 'ChatGPT', allowed: '/' }, 'did you mean'],
  [{ exceptAgents: 'Googlebot', allowed: '/' }, 'no crawler'],
  [{ allowed: '/#/a' }, 'has a #'],
  [{ allowed: '/a/../*' }, 'No URL'],
  [{ allowed: '/a/*', except: '/a*' }, 'leaves nothing'],
  [{ allowed: '/a/*', except: '/b/*' }, 'excepts nothing'],
  [{ allowed: '/a', except: '/a' }, 'excepts nothing'],
  [{ allowed: ['https://example.com/', 'https://example.org/'] }, 'is not on https://example.com'],
  [{ agents: undefined, allowed: '/' }, 'no crawler'],
  [{ agents: 'Gooblebot', allowed: '/' }, 'did you mean Googlebot?'],
  [{ agents: 'ai-trainig', allowed: '/' }, 'did you mean ai-training?'],
  [{ agents: 'Googlebot, GPTBot', allowed: '/' }, 'as a list'],
  [{ exceptAgents: 'GPTBot', allowed: '/' }, 'in exceptAgents but not in agents'],
])('%j is refused', ([item, message]) => {
  expect(() => check('', item)).toThrow(message);
});

test.for([[[]], [{ version: 1, expectations: [] }], [null], [{}]])('%j is no list', ([data]) => {
  expect(() => checkExpectations('', data)).toThrow('Expected a list');
});

test('every unknown key and wrong type is reported, with its code and place', () => {
  const stored = [
    { agents: '*', alowed: '/', constructor: 1 },
    { agents: ['*', { token: ' ' }], allowed: ['/', { rule: 5 }, { path: '/' }], blocked: null },
    [],
  ];
  const mistakes = [
    ['unknown-key', 0, 'alowed'],
    ['unknown-key', 0, 'constructor'],
    ['not-an-agent', 1, 'agents', 1],
    ['not-a-rule', 1, 'allowed', 1],
    ['not-an-entry', 1, 'allowed', 2],
    ['empty', 1, 'blocked'],
    ['not-an-expectation', 2],
  ].map(([code, ...keys]) => expect.objectContaining({ code, keys }));
  expect(() => checkExpectations('', stored)).toThrow(expect.objectContaining({ mistakes }));
});

test('a joined path or a brand that was copied from the file opens, with a warning', () => {
  // As the first release wrote them. Never change them to suit the code.
  const stored = [{ agents: ['ChatGPT'], blocked: ['/a,/b*'] }];
  expect(checkExpectations('User-agent: ChatGPT\nDisallow: /a,/b', stored)).toMatchObject({
    outcome: 'pass',
    warnings: [{ keys: [0, 'agents', 0] }, { keys: [0, 'blocked', 0] }],
  });
  expect(() => checkExpectations('User-agent: ChatGPT\nDisallow: /a', stored)).toThrow(
    'put a backslash before its comma',
  );
});

describe('purposes mean what they mean to the generator', () => {
  test.for(
    [...purposes.map((purpose) => [purpose]), ['ai-training', 'ai-search']].map((list) => [list]),
  )('%j', ([list]) => {
    const item = { agents: list, blocked: '/*' };
    expect(check(generate({ block: list }).text, item).outcome).toBe('pass');
    expect(check(forAll('Disallow:'), item).outcome).toBe('fail');
  });

  test('with an exception', () => {
    const { text } = generate({ block: 'ai-training', except: 'CCBot' });
    const item = { agents: 'ai-training', blocked: '/*' };
    expect(check(text, item).failures.flatMap(({ agents }) => agents)).toEqual(['CCBot']);
    expect(check(text, { ...item, exceptAgents: 'CCBot' }).outcome).toBe('pass');
  });
});

test('written expectations pass, and fail when a dropped Disallow opens a URL or the site closes', () => {
  const rule = fc
    .tuple(
      fc.constantFrom('Allow: /', 'Disallow: /', 'Disallow: /', 'Disallow: *'),
      fc.string({ unit: fc.constantFrom('a', 'b', '/', '*', '?', 'é'), maxLength: 3 }),
      fc.constantFrom('', '', '$'),
    )
    .map((parts) => parts.join(''));
  const agents = ['*', 'Googlebot', 'bingbot', 'YandexBot'];
  checkProperty(100, [fc.array(rule, { maxLength: 6 })], (rules) => {
    const file = forAll(...rules);
    const expectations = expectationsFrom(parse(file));
    const outcomeOf = (text) => checkExpectations(text, expectations).outcome;
    expect(outcomeOf(file)).toBe('pass');
    for (const index of rules.keys()) {
      const changed = forAll(...rules.toSpliced(index, 1));
      const opens = diff(file, changed, { agents }).changes.some(({ after }) => after.allowed);
      if (opens) expect(outcomeOf(changed)).toBe('fail');
    }
    const closed = forAll('Disallow: /');
    if (diff(file, closed, { agents }).changes.length > 0) expect(outcomeOf(closed)).toBe('fail');
  });
});
