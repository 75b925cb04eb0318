import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseURL, serializeURLOrigin } from 'whatwg-url';
import * as any from '../../test/arbitraries.js';
import { oracleSubject } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { type DialectName, dialects } from '../crawlers/dialects.ts';
import { pathOf, scopeOf } from './scope.ts';
import { robotsUrl, UrlError } from './url.ts';

const SITE = 'https://example.com';

const pathUnit = fc.oneof(
  fc.constantFrom('/', '/', '.', '..', 'a', '?', '%2e', '%2E', '%', '#', '\\', '\t', 'é', '\ud800'),
  fc.nat(0x7f).map((code) => String.fromCharCode(code)),
  fc.nat(0xff).map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`),
);
const path = fc.oneof(
  any.path,
  any.plainPath,
  fc.array(pathUnit, { maxLength: 7 }).map((units) => `/${units.join('')}`),
);
const origin = fc.oneof(
  fc.constant(SITE),
  fc
    .tuple(
      fc.constantFrom(
        'https://',
        'https://',
        'http://',
        'HTTPS://',
        'ftp://',
        ' https:',
        'https:\\\\',
      ),
      fc.constantFrom('', '', '', 'user:pw@', 'example.com@', '@'),
      fc.constantFrom(
        ...['example.com', 'example.com', 'EXAMPLE.com', 'example.com.', 'example.community'],
        ...['exämple.com', 'xn--exmple-cua.com', 'ex%61mple.com', 'exa\nmple.com', 'a b.com'],
        ...['localhost', '192.0.2.1', '0xc0.0.2.1', 'a.1', '[2001:db8::1]', '[', '-.a'],
      ),
      fc.constantFrom('', '', '', ':443', ':80', ':8080', ':', ':65536', '0'),
    )
    .map((parts) => parts.join('')),
);
const url = fc
  .tuple(
    origin,
    fc.oneof({ arbitrary: path, weight: 6 }, fc.constantFrom('', '?', '?a', '#a', '\\a')),
  )
  .map((parts) => parts.join(''));

function outcomeOf(read: () => string): string {
  try {
    return read();
  } catch (error) {
    if (error instanceof UrlError) return error.code;
    throw error;
  }
}

function originByStandard(text: string): string | undefined {
  const record = parseURL(text);
  return record ? serializeURLOrigin(record) : undefined;
}

describe('URLs are read as the URL Standard says', { timeout: PROPERTY_TIMEOUT }, () => {
  const scopes = [scopeOf(undefined), scopeOf(`${SITE}/robots.txt`)];

  test('a path, alone or after the origin', () => {
    checkProperty(5000, [path, any.dialect], (text: string, name: DialectName) => {
      const read = scopes.flatMap((scope) =>
        [text, SITE + text].map((given) => pathOf(given, scope, dialects[name])),
      );
      expect(read).toEqual(Array(4).fill(oracleSubject(text, name)));
    });
  });

  test('an absolute URL, with and without a scope', () => {
    checkProperty(3000, [url, any.dialect], (text: string, name: DialectName) => {
      const site = originByStandard(text);
      const unscoped = site ? oracleSubject(text, name) : 'invalid-url';
      const scoped = site && site !== SITE ? 'out-of-scope' : unscoped;
      const read = scopes.map((scope) => outcomeOf(() => pathOf(text, scope, dialects[name])));
      expect(read).toEqual([unscoped, scoped]);
    });
  });

  test('the address of the file that covers a URL', () => {
    checkProperty(1000, [url], (text: string) => {
      const site = originByStandard(text);
      expect(outcomeOf(() => robotsUrl(text))).toBe(site ? `${site}/robots.txt` : 'invalid-url');
    });
  });
});
