import { describe, expect, test } from 'vitest';
import { type DialectName, parse } from '../index.ts';

const ALL = 'rfc google bing yandex';
const STAR = 'User-agent: *\n';
const latin1 = (text: string) => Buffer.from(text, 'latin1');

/** The dialects that block the path, directly and from the index alike. */
function blockedIn(file: string | Uint8Array, path = '/a', token = 'foo'): string {
  const blocks = (dialect: DialectName) => {
    const agent = { tokens: [token], dialect };
    const allowed = parse(file).isAllowed(path, agent);
    expect(parse(file).explain(path, agent).allowed).toBe(allowed);
    return !allowed;
  };
  return (ALL.split(' ') as DialectName[]).filter(blocks).join(' ');
}

describe('standard: what all dialects share', () => {
  test.each([
    ['CR, LF and CRLF end lines', 'User-agent: *\rAllow: /b\r\nDisallow: /a\n', ALL],
    ['keys and names ignore case', 'USER-AGENT: FOO\ndisALLOW: /a', ALL],
    ['paths keep case', `${STAR}Disallow: /A`, ''],
    ['blanks and comments are skipped', ' User-agent\t: * # all\n\n\tDisallow : /a #b', ALL],
    [
      'groups merge',
      `User-agent: foo\nAllow: /\n${STAR}Allow: /\nUser-agent: foo\nDisallow: /a`,
      ALL,
    ],
    ['a named group inherits nothing', `${STAR}Disallow: /\nUser-agent: foo\nAllow: /b`, ''],
    ['rules above all groups are ignored', `Disallow: /\n${STAR}Allow: /b`, ''],
    ['Allow wins a tie', `${STAR}Disallow: /a\nAllow: /a`, ''],
    ['an empty rule ends the agents', 'User-agent: foo\nAllow:\nUser-agent: bar\nDisallow: /', ''],
    ['a pattern without a slash matches nothing', `${STAR}Disallow: a`, ''],
  ])('%s', (_, file, expected) => {
    expect(blockedIn(file)).toBe(expected);
  });
});

describe('vendors against the standard', () => {
  test.each([
    ['Disalow: /a', 'rfc google'],
    ['DisallowAITraining: /a', 'google'],
    ['Disalowed: /a', 'google'],
    ['Disallow /a', 'rfc google'],
    ['Disallow /a /b', ''],
    ['Disallow:\u00a0/a\u00a0', 'rfc'],
    ['Disallow: /a\0b', 'google'],
    ['Disallow:\nDisallow: /', 'rfc google bing'],
    ['Disallow:\nDisallow: /a', ALL],
  ])('the rule %j blocks /a in: %s', (rules, expected) => {
    expect(blockedIn(STAR + rules)).toBe(expected);
  });

  test.each([
    ['User agent: foo', 'foo', 'rfc google'],
    ['User-agent: bar, foo', 'foo', 'rfc bing'],
    ['User-agent: foo/1.2', 'foo', 'rfc google bing'],
    ['User-agent: foo*', 'foo', 'rfc google bing'],
    ['User-agent: foo bar', 'foo', 'rfc google bing'],
    ['User-agent: foo bar', 'foo bar', 'rfc bing yandex'],
    ['User-agent: MJ12bot', 'MJ12bot', 'rfc bing yandex'],
    ['User-agent: MJ12bot', 'MJ', 'google'],
    ['User-agent: * all', 'foo', 'rfc google bing'],
    ['User-agent: *bot', 'foo', ''],
    ['User-agent: foo\nCrawl-delay: 1\nUser-agent: bar', 'foo', 'rfc google yandex'],
    ['User-agent: foo\nSitemap: /s.xml\nUser-agent: bar', 'foo', 'rfc google yandex'],
    ['User-agent: foo\n\n# note\nUser-agent: bar', 'foo', ALL],
  ])('%j selects %s in: %s', (agents, token, expected) => {
    expect(blockedIn(`${agents}\nDisallow: /`, '/a', token)).toBe(expected);
  });

  test.each([
    ['/%62', '/b', 'rfc'],
    ['/b', '/%62', 'rfc'],
    ['/a b', '/a%20b', 'rfc'],
    ["/a'b", '/a%27b', 'rfc'],
    ['/%2A', '/*', 'rfc'],
    ['/a$b', '/a%24b', 'rfc'],
    ['/a$b', '/a$b', ALL],
    ['/é', '/%c3%a9', ALL],
    ['/%c3%a9', '/é', ALL],
    ['/a%2Fb', '/a/b', ''],
    ['/%2562', '/b', ''],
    ['/100%', '/100%', ALL],
    ['/', '/robots.txt', 'google bing yandex'],
    ['/', '/robots.txt?a', ALL],
  ])('Disallow: %s blocks %s in: %s', (pattern, path, expected) => {
    expect(blockedIn(`${STAR}Disallow: ${pattern}`, path)).toBe(expected);
  });

  test.each([
    ['/p', '/p$', '/p', 'rfc google bing'],
    ['/pag*', '/page', '/page', 'yandex'],
    ['/%61', '/ab', '/ab', ALL],
    ['/é', '/*%A9', '/é', ''],
    ['/a/index.html', '/', '/a/', 'rfc bing yandex'],
    ['/a/index.html', '/', '/a/b', ALL],
  ])('Allow: %s loses to Disallow: %s on %s in: %s', (allow, disallow, path, expected) => {
    expect(blockedIn(`${STAR}Allow: ${allow}\nDisallow: ${disallow}`, path)).toBe(expected);
  });

  test('Google keeps the first 16,663 bytes of a line', () => {
    const endingAt = (length: number) => `${STAR}${'Disallow: /a'.padEnd(length - 1, '*')}b`;
    expect(blockedIn(endingAt(16_663))).toBe('');
    expect(blockedIn(endingAt(16_664))).toBe('google');
  });

  test('first-match goes by file order', () => {
    const agent = { tokens: [], dialect: 'first-match' } as const;
    expect(parse(`${STAR}Disallow: /\nAllow: /a`).isAllowed('/a', agent)).toBe(false);
    expect(parse(`${STAR}Allow: /\nDisallow: /a`).isAllowed('/a', agent)).toBe(true);
  });
});

describe('encodings, in the standard and at vendors', () => {
  const file = `${STAR}Disallow: /a`;

  test('a byte-order mark is skipped at the start only', () => {
    expect(blockedIn(`\ufeff${file}`)).toBe(ALL);
    expect(blockedIn(`\n\ufeff${file}`)).toBe('');
  });

  test('only Google skips part of a byte-order mark', () => {
    expect(blockedIn(latin1(`\xef\xbb${file}`))).toBe('google');
  });

  test('only the standard dialect reads UTF-16, in either order', () => {
    const bytes = Buffer.from(`\ufeff${file}é`, 'utf16le');
    expect(blockedIn(bytes, '/aé')).toBe('rfc');
    expect(blockedIn(bytes.swap16(), '/aé')).toBe('rfc');
  });

  test('a Latin-1 letter is its own byte', () => {
    expect(blockedIn(latin1(`${file}é`), '/a%E9')).toBe(ALL);
    expect(blockedIn(latin1(`${file}é`), '/aé')).toBe('');
  });

  test('Latin-1 no-break spaces are blank, but the same byte in UTF-8 is not', () => {
    expect(blockedIn(latin1(`${STAR}\xa0\xa0Disallow:\xa0\xa0/a\xa0\xa0`))).toBe('rfc');
    for (const letter of ['à', '\u2820', '\u{20820}']) {
      expect(blockedIn(file + letter, `/a${letter}`)).toBe(ALL);
      expect(parse(file + letter).groups[0]?.rules[0]?.pattern).toBe(`/a${letter}`);
    }
  });
});

describe('the size limit, in the standard and at vendors', () => {
  /** A file of exactly `size` bytes that blocks /b near its start, and /a on its last line. */
  const fileOf = (size: number) =>
    `${`${STAR}Disallow: /b\n#`.padEnd(size - 13, '-')}\nDisallow: /a`;

  describe.each([
    ['text', (text: string) => text],
    ['bytes', (text: string) => Buffer.from(text)],
  ])('as %s', (_, given) => {
    test('512,000 bytes are read whole', () => {
      expect(parse(given(fileOf(512_000))).truncated).toBe(false);
      expect(blockedIn(given(fileOf(512_000)))).toBe(ALL);
    });

    test('one more drops the cut line, and voids the file for Yandex', () => {
      const file = given(fileOf(512_001));
      expect(parse(file).truncated).toBe(true);
      expect(blockedIn(file, '/a')).toBe('');
      expect(blockedIn(file, '/b')).toBe('rfc google bing');
      expect(parse(file).explain('/b', 'YandexBot').reason).toBe('void');
    });

    test('bytes count, not characters', () => {
      expect(parse(given(`${'#'.repeat(511_999)}😀`)).truncated).toBe(true);
    });
  });

  test('UTF-16 is cut before it is decoded', () => {
    const text = `\ufeff${STAR}#${'ツ'.repeat(255_000)}\nDisallow: /b\n#${'-'.repeat(999)}\nDisallow: /a`;
    expect(blockedIn(Buffer.from(text, 'utf16le'), '/b')).toBe('rfc');
    expect(blockedIn(Buffer.from(text, 'utf16le'), '/a')).toBe('');
  });
});
