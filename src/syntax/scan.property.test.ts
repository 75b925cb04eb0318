import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as any from '../../test/arbitraries.js';
import { oracleVerdict } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { parse } from '../index.ts';

const KEYS = [
  ...['User-agent', 'Allow', 'Disallow', 'Sitemap', 'Host', 'License', 'Crawl-delay'],
  ...['Request-rate', 'Visit-time', 'Clean-param', 'Content-Signal', 'Content-Usage'],
];
// In Latin-1, so that each character is one byte.
const fragment = fc.oneof(
  fc.constantFrom(...KEYS.map((key) => `\n${key}:`), '\nUser-agent: *\n', '\nDisallow: /*'),
  fc.constantFrom(...'\n\r\t\0 :#/*$%&=,.-1a\xa0\xc2'),
  fc.constantFrom(
    '\xff\xfe',
    '\xfe\xff',
    '\xef\xbb\xbf',
    '\xef\xbb',
    'ai-train=no',
    '0100',
    ...KEYS,
  ),
  fc.nat(255).map((byte) => String.fromCharCode(byte)),
);
const bytes = fc.oneof(fc.uint8Array({ maxLength: 64 }), {
  arbitrary: fc
    .array(fragment, { maxLength: 40, size: 'max' })
    .map((parts) => Buffer.from(parts.join(''), 'latin1')),
  weight: 4,
});

test("any bytes can be read, and get the oracle's verdict", { timeout: PROPERTY_TIMEOUT }, () => {
  checkProperty(3000, [bytes, any.agent, any.plainPath], (file, agent, url) => {
    const robots = parse(file, { url: 'https://example.com/robots.txt' });
    const { allowed, line } = oracleVerdict(file, url, agent);
    expect(robots.isAllowed(url, agent)).toBe(allowed);
    expect(robots.explain(url, agent).rule?.line).toBe(line);
    expect(() => {
      const { crawlDelay, requestRates, visitTimes, licenses, token } = robots.for(agent);
      const { groups, records, sitemaps, host, cleanParams, truncated } = robots;
      return [
        [crawlDelay, requestRates, visitTimes, licenses, token],
        [groups, records, sitemaps, host, cleanParams, truncated],
        [robots.usage(url, agent), robots.cleanUrl(`${url}?a=1&1`)],
        ['Baiduspider', 'rogerbot'].map((name) => robots.explain(url, name)),
      ];
    }).not.toThrow();
  });
});
