import { describe, expect, test } from 'vitest';
import { parse } from '../index.ts';

const STAR = 'User-agent: *\n';
const CLOSED = `${STAR}Disallow: /`;

describe('standard: reasons', () => {
  const robots = parse('User-agent: foo\r\n\r\nDisallow: /%61é$');

  test('a rule is given as written, with its line', () => {
    expect(robots.explain('/aé', 'Foo')).toEqual({
      allowed: false,
      reason: 'rule',
      token: 'Foo',
      rule: { type: 'disallow', pattern: '/%61é$', line: 3 },
      notes: [],
    });
  });

  test.each([
    ['/b', 'foo', 'no-rule', 'foo'],
    ['/aé', 'bar', 'no-group', null],
    ['/robots.txt', 'foo', 'robots-txt', 'foo'],
  ])('%s for %s: %s', (path, agent, reason, token) => {
    expect(robots.explain(path, agent)).toEqual({ allowed: true, reason, token, notes: [] });
  });
});

describe('vendors: notes', () => {
  const utf16 = Buffer.from(`\ufeff${CLOSED}`, 'utf16le');

  test.each([
    ['ChatGPT-User', CLOSED, '/a', /may not obey/],
    ['FeedFetcher-Google', CLOSED, '/a', /does not obey/],
    ['Google-Safety', CLOSED, '/a', /does not obey/],
    ['bingbot', 'User-agent: msnbot\nDisallow: /', '/a', /msnbot is unconfirmed/],
    ['Gogglebot', CLOSED, '/a', /Did you mean Googlebot\?/],
    ['Googlebot', utf16, '/a', /UTF-16, which Google cannot read/],
    ['bingbot', utf16, '/a', /UTF-16, which bingbot is not known to read/],
    ['YandexBot', `${CLOSED}\nDisallow:`, '/a', /empty Disallow on line 3/],
    ['Googlebot', `${CLOSED}\nAllow: /a/index.html`, '/a/', /line 3.* its folder/],
    ['Baiduspider', `${CLOSED}\nAllow: /a`, '/a', /first rule .* line 2 blocks/],
    ['rogerbot', `${STAR}Disallow: https://example.com/b`, '/a', /line 2 as "Disallow: \/"/],
    ['*', `${STAR}Disallow: https://example.com/a`, '/a', /Line 2 .* full URL/],
    ['*', `${STAR}Disallow: a/`, '/a/b', /Line 2 .* start with a slash/],
    ['Googlebot', `${STAR}Disallow: /a b`, '/a b', /Line 2 .* percent-encoded/],
  ])('%s is told something, case %#', (agent, file, path, note) => {
    expect(parse(file).explain(path, agent).notes).toEqual([expect.stringMatching(note)]);
  });

  test.each([
    ['Googlebot', CLOSED, '/a'],
    ['ChatGPT-User', `${STAR}Allow: /`, '/a'],
    ['bingbot', CLOSED, '/a'],
    ['Gogglebot', 'User-agent: Gogglebot\nDisallow: /', '/a'],
    ['MyOwnCrawler', CLOSED, '/a'],
    ['*', utf16, '/a'],
    ['YandexBot', `${STAR}Disallow:`, '/a'],
    ['Googlebot', `${STAR}Allow: /index.html`, '/'],
    ['Googlebot', `${CLOSED}\nAllow: /$`, '/'],
    ['Baiduspider', `${STAR}Allow: /a\nDisallow: /`, '/a'],
    ['*', `${STAR}Disallow: a/`, '/b'],
    ['*', `${CLOSED}\nDisallow: a/`, '/a/'],
    ['*', `${STAR}Disallow: a\nAllow: /a/b`, '/a/b'],
    ['*', `${STAR}Disallow: robots.txt`, '/robots.txt'],
  ])('%s is told nothing, case %#', (agent, file, path) => {
    expect(parse(file).explain(path, agent).notes).toEqual([]);
  });
});

test('a parsed file works behind deep proxies, such as those of Vue', () => {
  const isWrapped = (value) => Object.prototype.toString.call(value) === '[object Object]';
  const wrap = (value) =>
    isWrapped(value) ? new Proxy(value, { get: (...all) => wrap(Reflect.get(...all)) }) : value;
  const robots = wrap(parse('User-agent: *\nCrawl-delay: 2\nDisallow: /*a'));
  expect(robots.isAllowed('/ba')).toBe(false);
  expect(robots.explain('/a', 'Googlebot').rule.line).toBe(3);
  expect(wrap(robots.for('bingbot')).crawlDelay).toBe(2);
  expect(robots.usage('/').search.answer).toBe('unstated');
});
