import { describe, expect, test } from 'vitest';
import { hasSharedData, NO_SHARED_DATA, readRealFiles } from '../../test/shared-data.js';
import { parse } from '../index.ts';
import { diff, MAX_CHANGES } from './diff.ts';

const forAll = (...lines) => ['User-agent: *', ...lines].join('\n');
const SAME = { outcome: 'same', complete: true, changes: [], records: [] };

describe('verdicts', () => {
  test('a change comes with an example and both deciding lines', () => {
    const agents = ['Googlebot'];
    const after = forAll('Allow: /a', 'Disallow: /a/*.pdf$');
    expect(diff(forAll('Allow: /a'), after, { agents }).changes).toEqual([
      {
        agents,
        example: '/a/page.pdf',
        before: { allowed: true, line: 2 },
        after: { allowed: false, line: 3 },
      },
    ]);
  });

  test('comments, order, repeats and covered rules are proved to change nothing', () => {
    const after = forAll(
      '# tidy',
      'Disallow: /b*',
      'Disallow: /a',
      'Disallow: /a/b',
      'Disallow: /a',
    );
    expect(diff(forAll('Disallow: /a', 'Disallow: /b'), after)).toEqual(SAME);
  });

  test('finds a difference that only overlapping wildcards show', () => {
    const shared = ['Allow: /*ab*bc', 'Allow: /*bc*ab', 'Disallow: /*ab'];
    const { changes } = diff(forAll(...shared), forAll(...shared, 'Allow: /*bc*'), {
      agents: ['a'],
    });
    expect(changes.map(({ example }) => example)).toEqual(['/pageabc']);
  });

  test('a difference for one dialect names just its crawlers', () => {
    const { changes } = diff(forAll('Disallow: /'), forAll('Disallow: /', 'Disallow:'));
    expect(changes).toMatchObject([{ example: '/', after: { allowed: true, line: 3 } }]);
    expect(changes[0].agents.every((name) => /^Ya/.test(name))).toBe(true);
  });

  test("covers the files' own names, and everyone else", () => {
    const { changes } = diff('User-agent: My Bot\nDisallow: /a', forAll('Disallow: /b'));
    expect(changes.find(({ example }) => example === '/a').agents).toContain('My Bot');
    expect(changes.find(({ example }) => example === '/b').agents.slice(0, 3)).toEqual([
      'Googlebot',
      'bingbot',
      'Applebot',
    ]);
    expect(changes.find(({ example }) => example === '/b').agents).toContain('*');
  });

  test('a name counts as each dialect cuts it, and is listed so that it can be asked about', () => {
    const [before, after] = ['/a', '/b'].map(
      (path) => `User-agent: Googlebot-Foo2\nDisallow: ${path}`,
    );
    expect(diff(before, after).changes.map(({ agents, dialect }) => [agents, dialect])).toEqual([
      [['Googlebot-Foo'], undefined],
      [['Googlebot-Foo'], undefined],
    ]);
  });

  test('a change that only a custom agent sees names its dialect', () => {
    const [before, after] = [
      forAll('Allow: /a/b', 'Disallow: /a'),
      forAll('Disallow: /a', 'Allow: /a/b'),
    ];
    expect(diff(before, after).changes).toMatchObject([
      { agents: ['*'], dialect: 'first-match', example: '/a/b' },
    ]);
    expect(diff(before, after, { agents: ['Googlebot'] })).toEqual(SAME);
  });

  test('an empty list of agents is no proof', () => {
    expect(diff('', forAll('Disallow: /'), { agents: [] }).outcome).toBe('different');
  });

  test('the worst news comes first', () => {
    const before = forAll('Disallow: /a', 'User-agent: GPTBot', 'Disallow: /a');
    const after = forAll('Disallow: /long/', 'User-agent: GPTBot', 'Disallow: /');
    expect(diff(before, after).changes.map(({ example }) => example)).toEqual([
      '/long/',
      '/a',
      '/',
    ]);
  });

  test("Google's `/*{` matches only in a query, and `/{` nowhere", () => {
    const options = { agents: ['Googlebot'] };
    expect(diff('', forAll('Disallow: /*{'), options).changes[0].example).toBe('/?{');
    expect(diff('', forAll('Disallow: /{'), options)).toEqual(SAME);
  });
});

describe('records', () => {
  test('a sitemap, a delay and a signal are differences', () => {
    const before = forAll('Allow: /', 'Crawl-delay: 1', 'Sitemap: https://example.com/a.xml');
    const after = forAll('Allow: /', 'Crawl-delay: 2', 'Content-Signal: ai-train=no');
    expect(diff(before, after, { agents: ['a'] })).toEqual({
      outcome: 'different',
      complete: true,
      changes: [],
      records: [
        { key: 'sitemap', before: ['https://example.com/a.xml'], after: null },
        { key: 'crawl-delay', agents: ['a'], before: 1, after: 2 },
        { key: 'content-signal', agents: ['a'], before: null, after: ['ai-train=no'] },
      ],
    });
  });

  test('their spelling and order are not', () => {
    const before = forAll(
      'Crawl-delay: 1.0',
      'Content-Signal: search=yes,ai-train=no',
      'Sitemap: /a',
      'Sitemap: /b',
    );
    const after = forAll(
      'Sitemap: /b',
      'sitemap:/a',
      'Content-Signal: ai-train=no, search=yes',
      'Crawl-delay: 1',
    );
    expect(diff(before, after)).toEqual(SAME);
  });

  const SITEMAP = 'Sitemap: https://example.com/s.xml\n';
  test.for([
    ['UTF-16', Buffer.from(`\ufeff${SITEMAP}`, 'utf16le'), ['Googlebot', 'bingbot', 'YandexBot']],
    ['Site-map', SITEMAP.replace('map', '-map'), ['bingbot', 'YandexBot']],
    ['Sitemaps', SITEMAP.replace('map', 'maps'), ['bingbot', 'YandexBot', 'GPTBot']],
    ['the size limit', SITEMAP + '#\n'.repeat(256_000), ['YandexBot']],
  ])('a sitemap is lost to some crawlers through %s', ([, after, losers]) => {
    const { records } = diff(SITEMAP, after);
    expect(records).toMatchObject([{ key: 'sitemap', after: null }]);
    const main = ['Googlebot', 'bingbot', 'YandexBot', 'GPTBot'];
    expect(main.filter((name) => records[0].agents.includes(name))).toEqual(losers);
    for (const name of losers)
      expect(diff(SITEMAP, after, { agents: [name] }).outcome).toBe('different');
  });

  test('the training token is a signal, and no crawler', () => {
    expect(diff('', 'User-agent: __usage_ai-training\nDisallow: /')).toMatchObject({
      changes: [],
      records: [{ key: '__usage_ai-training', before: null, after: ['Disallow: /'] }],
    });
  });
});

describe('limits', () => {
  test('a long list is cut and marked, and keeps both directions', () => {
    const many = Array.from({ length: MAX_CHANGES + 100 }, (_, i) => `Disallow: /${i}/`);
    const { complete, changes } = diff(forAll(...many), forAll('Disallow: /a-very-long-path/'), {
      agents: ['a'],
    });
    expect([complete, changes.length, changes[0].example]).toEqual([
      false,
      MAX_CHANGES + 1,
      '/a-very-long-path/',
    ]);
  });

  test('hostile wildcards are unknown, and never same', () => {
    const chain = (letters) => `/*${[...letters].join('*')}`;
    const [first, second] = [chain('abcdefghijklmnop'), chain('ABCDEFGHIJKLMNOP')];
    // The last two hide every overlap of the first two, but only trying them all could show it.
    const top = '*'.repeat(40);
    const kept = [
      `Disallow: ${first}`,
      `Allow: ${second}*`,
      `Allow: /*a*A${top}`,
      `Allow: /*A*a${top}`,
    ];
    expect(diff(forAll(...kept), forAll(...kept, `Disallow: ${first}**`))).toMatchObject({
      outcome: 'unknown',
      complete: false,
    });
  });
});

test('real revisions: none unknown, every example real, every recorded path covered', ({
  skip,
}) => {
  skip(!hasSharedData, NO_SHARED_DATA);
  const earlier = new Map();
  let pairs = 0;
  for (const file of readRealFiles()) {
    const old = earlier.get(file.host);
    earlier.set(file.host, file);
    if (!old) continue;
    pairs++;
    const { outcome, complete, changes } = diff(old.bytes, file.bytes);
    const [was, is] = [parse(old.bytes), parse(file.bytes)];
    expect(outcome).not.toBe('unknown');
    const linesOf = (path, agent) =>
      [was, is].map((side) => side.explain(path, agent).rule?.line).join();
    for (const { agents, example, before, after } of changes) {
      expect(was.isAllowed(example, agents[0])).toBe(!after.allowed);
      expect(linesOf(example, agents[0])).toBe([before.line, after.line].join());
    }
    if (!complete) continue;
    const ofGoogle = changes.filter(({ agents }) => agents.includes('Googlebot'));
    const listed = ofGoogle.map(({ before, after }) => [before.line, after.line].join());
    for (const path of [...old.paths, ...file.paths]) {
      if (was.isAllowed(path, 'Googlebot') === is.isAllowed(path, 'Googlebot')) continue;
      expect(listed).toContain(linesOf(path, 'Googlebot'));
    }
  }
  expect(pairs).toBeGreaterThan(0);
});
