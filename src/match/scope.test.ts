import { describe, expect, test } from 'vitest';
import { parse, robotsUrl, UrlError } from '../index.ts';

const FILE = 'User-agent: *\nDisallow: /a';

/** The verdict, or the code of the error. */
function outcomeOf(url: string | URL, fileUrl?: string): boolean | string {
  try {
    return parse(FILE, { url: fileUrl }).for('*').isAllowed(url);
  } catch (error) {
    if (error instanceof UrlError) return error.code;
    throw error;
  }
}

describe("vendor: Google's table of what a file covers", () => {
  test.each([
    ['https://example.com', 'https://example.com', true],
    ['https://example.com', 'https://other.example.com', false],
    ['https://example.com', 'http://example.com', false],
    ['https://example.com', 'https://example.com:8181', false],
    ['https://www.example.com', 'https://example.com', false],
    ['https://www.exämple.com', 'https://www.xn--exmple-cua.com', true],
    ['ftp://example.com', 'ftp://example.com:21', true],
    ['ftp://example.com', 'https://example.com', false],
    ['https://192.0.2.1', 'https://192.0.2.1', true],
    ['https://example.com:443', 'https://example.com', true],
    ['https://example.com:8181', 'https://example.com', false],
  ])('%s covers %s: %s', (site, other, covered) => {
    expect(outcomeOf(`${other}/b`, `${site}/robots.txt`)).toBe(covered || 'out-of-scope');
  });
});

describe('standard: a URL is matched as it is sent', () => {
  test.each([
    ['/b/../a', '/a'],
    ['/b/%2e%2E/a', '/a'],
    ['/a/.b/../x', '/a/x'],
    ['/a#b', '/a'],
    ['/a?', '/a?'],
    ['//a/b', '//a/b'],
    ['/a^b?c^d', '/a%5Eb?c^d'],
    ['/é %c3', '/%C3%A9%20%C3'],
    ['https://example.com', '/'],
    ['https://example.com?a', '/?a'],
  ])('%s as %s', (url, sent) => {
    expect(parse(`User-agent: *\nDisallow: ${sent}$`).isAllowed(url, 'Googlebot')).toBe(false);
  });

  test('a URL object is accepted', () => {
    expect(outcomeOf(new URL('https://example.com/a'))).toBe(false);
  });
});

describe('errors', () => {
  test.each(['', 'a/b', 'example.com/a', 'mailto:a@example.com', 'https://', 'https://a b/'])(
    '%j is not a URL',
    (url) => {
      expect(outcomeOf(url)).toBe('invalid-url');
    },
  );

  test('a path may have 16,384 bytes as sent', () => {
    expect(outcomeOf(`https://example.com${'/'.padEnd(16_384, 'a')}`)).toBe(false);
    expect(outcomeOf('/'.padEnd(16_385, 'a'))).toBe('url-too-long');
    expect(outcomeOf('/'.padEnd(3000, 'é'))).toBe('url-too-long');
  });

  test("the file's own URL must be absolute", () => {
    expect(outcomeOf('/a', '/robots.txt')).toBe('invalid-url');
  });

  test('a file must be text or bytes', () => {
    expect(() => parse(undefined as never)).toThrow(/string or as bytes/);
  });
});

test('standard: robotsUrl keeps only the scheme, host and port', () => {
  expect(robotsUrl('HTTPS://u:p@Example.com:8443/a?b#c')).toBe(
    'https://example.com:8443/robots.txt',
  );
  expect(robotsUrl(new URL('http://example.com:80'))).toBe('http://example.com/robots.txt');
  expect(() => robotsUrl('/a')).toThrow(UrlError);
});

test("an error's message leaves out the URL's password", () => {
  const robots = parse('', { url: 'https://example.com/robots.txt' });
  expect(() => robots.isAllowed('https://me:secret@example.org/')).toThrow(
    /^"https:\/\/example\.org\/"/,
  );
});
