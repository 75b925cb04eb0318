import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DIALECTS, oracleFor } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { parse } from '../index.ts';
import { NotRobotsTxtError } from './from-kind.ts';
import { configFrom, generate } from './index.ts';

test('keeps comments, records and groups that fuse', () => {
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
  expect(leftOut).toEqual([]);
  // For Bing, a record ends the list of agents, so the file gave Foo no rules.
  expect(diff).toMatchObject({ changes: [{ agents: ['Foo'], dialect: 'bing' }], records: [] });
});

test.for([
  ['Disallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php', 'disallow-first'],
  ['Allow: /\nDisallow: /a\nDisallow: /bb', 'allow-first'],
  ['Allow: /a/b\nDisallow: /a', undefined],
  ['Disallow: /a\nAllow: /b/c', undefined],
])('%j keeps its meaning for crawlers that take the first match', ([rules, order]) => {
  const { config, diff } = configFrom(`User-agent: *\n${rules}`);
  expect([config.rules[0].order, diff.outcome]).toEqual([order, 'same']);
  const advice = generate(config).warnings.filter((warning) => warning.includes('"order: '));
  expect(advice).toHaveLength(order ? 1 : 0);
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
  ['{\n  "error": "Not Found",\n  "status": 404\n}', 'is JSON'],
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
  let converted = 0;
  checkProperty(200, [fc.array(line, { maxLength: 10 })], (lines) => {
    try {
      const { config, text } = configFrom(lines.join('\n'));
      expect(generate(JSON.parse(JSON.stringify(config))).text).toBe(text);
      converted++;
    } catch (error) {
      if (!(error instanceof NotRobotsTxtError)) throw error;
    }
  });
  expect(converted).toBeGreaterThan(100);
});

test.for([
  ['UTF-16', Buffer.from('\ufeffSitemap: https://example.com/map.xml', 'utf16le')],
  ['Site-map', 'User-agent: *\nDisallow: /a\nSite-map: https://example.com/map.xml'],
])('a sitemap that some crawlers miss (%s) is not proved to be the same', ([, file]) => {
  expect(configFrom(file).diff).toMatchObject({
    outcome: 'different',
    records: [{ key: 'sitemap' }],
  });
});

test('a name that Google cuts is kept as it is written', () => {
  const { text, diff } = configFrom('User-agent: Googlebot-Foo2\nDisallow: /a');
  expect([text, diff.outcome]).toEqual([expect.stringContaining('Googlebot-Foo2\n'), 'same']);
});

test('what is proved the same gives every dialect and cut name the same verdicts and records', {
  timeout: PROPERTY_TIMEOUT,
}, () => {
  const written = [
    '*',
    'Foo',
    'Foo2',
    'Foo/1.0',
    'Foo Bar',
    'Foo, Bar',
    'Googlebot-Foo2',
    'Googlebot2',
  ];
  const cut = [
    'Other',
    'Foo',
    'Foo2',
    'Foo Bar',
    'Bar',
    'Googlebot-Foo',
    'Googlebot',
    'Googlebot2',
  ];
  const agent = fc.constantFrom(...written).map((name) => `User-agent: ${name}`);
  const rule = fc.constantFrom('Disallow: /a', 'Disallow: /b', 'Allow: /a/b', 'Disallow:', '# c');
  const record = fc.constantFrom(
    'Crawl-delay: 2',
    'Crawl-delay 3',
    'Content-Signal: ai-train=no',
    'License: https://example.com/l.xml',
    'Sitemap: https://example.com/a.xml',
    'Site-map: https://example.com/b.xml',
  );
  const lines = fc.tuple(agent, rule, fc.array(fc.oneof(agent, rule, record), { maxLength: 5 }));
  const readingOf = (file) => {
    const robots = parse(file);
    return DIALECTS.map((dialect) => ({
      sitemaps: new Set(sitemapsIn(file, dialect)),
      agents: cut.map((name) => {
        const profile = { tokens: [name], dialect };
        const verdictOf = oracleFor(file, profile);
        const { crawlDelay, licenses } = robots.for(profile);
        return {
          verdicts: ['/', '/a', '/a/b', '/b'].map((path) => verdictOf(path).allowed),
          records: [crawlDelay, new Set(licenses), robots.usage('/', profile).aiTraining.answer],
        };
      }),
    }));
  };
  let proofs = 0;
  checkProperty(200, [lines], (parts) => {
    const file = [...parts.flat(), 'Disallow: /end'].join('\n');
    const { text, diff } = configFrom(file);
    if (diff.outcome !== 'same') return;
    proofs++;
    expect(readingOf(text)).toEqual(readingOf(file));
  });
  expect(proofs).toBeGreaterThan(20);
});

/** Bing and Yandex take only the right spelling. */
function sitemapsIn(file, dialect) {
  const key = ['bing', 'yandex'].includes(dialect) ? 'Sitemap' : 'Site-?map';
  return file.match(new RegExp(`(?<=^${key}: ).*`, 'gm'));
}

test('paths that are run together are kept as one, with a note', () => {
  const sitemaps = 'Sitemap: https://a.example/a.xml,https://a.example/b.xml';
  const { notes, diff } = configFrom(`User-agent: *\nDisallow: /a/,/b/\nAllow: /a,b\n${sitemaps}`);
  expect(notes).toEqual([expect.stringMatching(/^lines 2\D+4: this looks like several paths/)]);
  expect(diff.outcome).toBe('same');
});

test('a record that is left out still parts the agents above and below it', () => {
  const file = 'User-agent: A\nCrawl-delay: \xe9\nUser-agent: B\nCrawl-delay: 5\nDisallow: /x';
  expect(configFrom(Buffer.from(file, 'latin1')).config.rules).toEqual([
    { userAgent: 'A', disallow: '/x' },
    { userAgent: 'B', disallow: '/x', crawlDelay: 5 },
  ]);
});
