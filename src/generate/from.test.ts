import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { configFrom, generate } from './index.ts';

test('keeps comments, records and groups that fuse, and proves it', () => {
  const { config, diff, leftOut } = configFrom(
    [
      '# Our file\n\nUser-agent: *\nDisallow: /a # private\nCrawl-delay: 0\nContent-Signal: search=yes',
      '# Slow ones\nUser-agent: Foo\nCrawl-delay: 5\nUser-agent: Bar\nDisallow: /b\nNoindex: /c',
      'Sitemap: https://example.com/map.xml',
    ].join('\n\n'),
  );
  expect(config).toEqual({
    comment: 'Our file',
    rules: [
      {
        userAgent: '*',
        disallow: { comment: 'private', path: '/a' },
        contentSignal: 'search=yes',
        other: { 'Crawl-delay': '0' },
      },
      { comment: 'Slow ones', userAgent: 'Foo', inherit: false, disallow: '/b', crawlDelay: 5 },
      { userAgent: 'Bar', inherit: false, disallow: '/b', other: { Noindex: '/c' } },
    ],
    sitemap: 'https://example.com/map.xml',
  });
  expect([diff.outcome, leftOut]).toEqual(['same', []]);
});

test('names each line that it leaves out', () => {
  const file = 'Disallow: /early\nUser-agent: *\nDisallow: tmp\nwhat is this\nSitemap: /map.xml';
  expect(configFrom(file).leftOut.map(({ line }) => line)).toEqual([1, 3, 4, 5]);
  expect(configFrom(file, { site: 'https://example.com' }).config.sitemap).toBe('/map.xml');
});

test('a misspelt key, which only some crawlers read, makes a difference to the others', () => {
  const { outcome, changes } = configFrom('User-agent: *\nDissallow: /a').diff;
  expect(outcome).toBe('different');
  expect(changes[0].agents).toContain('bingbot');
  expect(changes[0].agents).not.toContain('Googlebot');
});

test('our own output comes back byte for byte', () => {
  const { text } = generate({ preset: 'shop', block: 'ai-training', comment: 'Shop' });
  expect(configFrom(text).text).toBe(text);
});

test('comments stay above their rules, and those that cannot are reported', () => {
  const file = [
    'User-agent: *\n# Staff only\nDisallow: /a/\nDisallow: /longer/\n# Old\nDisallow: tmp',
    'Disallow: /b/\n# Disallow: /off/\n\n# Slow\nUser-agent: Foo\nDisallow: /\n',
    '# Maps\nSitemap: https://example.com/map.xml',
  ].join('\n');
  const { text, notes } = configFrom(file);
  expect(text).toContain(
    '# Old\n# Disallow: /off/\nUser-agent: *\n# Staff only\nDisallow: /a/\nDisallow: /longer/\nDisallow: /b/\n\n# Slow\nUser-agent: Foo',
  );
  expect(notes).toEqual([expect.stringMatching(/^lines 5, 8, 14: these comments move/)]);
});

test('Latin-1 comments are kept, and said to be taken as such', () => {
  const file = 'User-agent: *\n# Caf\xe9 \x93priv\xe9\x94\nDisallow: /caf\xe9/\nX-Note: \xe9';
  const { text, notes, leftOut } = configFrom(Buffer.from(file, 'latin1'));
  expect(text).toContain('# Café “privé”\nDisallow: /caf%E9/');
  expect(notes).toEqual([expect.stringMatching(/^line 2: .*Latin-1/)]);
  expect(leftOut).toMatchObject([{ line: 4, reason: 'it is not UTF-8 text.' }]);
});

test.for(['/a/,/b/', '/a\\,b', '/a/;/b/'])('the one rule %s stays one rule', (path) => {
  const { diff, leftOut, text } = configFrom(`User-agent: *\nDisallow: ${path}`);
  expect([diff.outcome, leftOut, text.match(/Disallow/g).length]).toEqual(['same', [], 1]);
});

test.for([
  ['<!doctype html><title>Robots</title><pre>\nUser-agent: *\nDisallow: /a\n</pre>', 'HTML'],
  ['<?xml version="1.0"?><Error/>', 'XML'],
  ['{\n  "error": "Not Found",\n  "status": 404\n}', 'other text'],
  ['404 page not found', 'other text'],
  ['# 404\n\nThis page is gone.', 'other text'],
  ['Error: not found\nHost: example.com\nUser-Agent: curl/8', 'other text'],
  [Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0), 'not a robots.txt file'],
  ['Disallow: /a', 'no User-agent line'],
  ['', 'is empty'],
  ['\ufeff \r\n', 'is empty'],
])('%j is refused', ([file, cause]) => {
  expect(() => configFrom(file)).toThrow(cause);
});

test.for(['# All is open.', 'User-agent: *', 'Sitemap: https://example.com/map.xml'])(
  '%s is a file, though it has no rules',
  (file) => {
    expect(configFrom(file).text).toContain(file);
  },
);

test('any file gives a config that is accepted', { timeout: PROPERTY_TIMEOUT }, () => {
  const keys = [
    'User-agent',
    'User-agent',
    'Allow',
    'Disallow',
    'Disallowed',
    'Crawl-delay',
    'Host',
  ];
  const records = ['Sitemap', 'License', 'Content-Signal', 'Clean-param', '__proto__', '# a'];
  const pieces = [
    ...'*/$?, #%é\0\t\u00a0',
    '/a',
    '2',
    'Googlebot',
    'x=no',
    '/index.html',
    'http://a',
    ',/b',
    '\\',
    ' GPTBot',
  ];
  const value = fc.array(fc.constantFrom(...pieces), { maxLength: 3 });
  const line = fc
    .tuple(fc.constantFrom(...keys, ...records), value)
    .map(([key, parts]) => `${key}: ${parts.join('')}`);
  checkProperty(200, [fc.array(line, { maxLength: 10 })], (lines) => {
    const { config, text } = configFrom([...lines, 'User-agent: Last', 'Disallow:'].join('\n'));
    expect(generate(JSON.parse(JSON.stringify(config))).text).toBe(text);
  });
});
