import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty } from '../../../test/property.js';
import { DEFAULT_LIFETIME, retryAfterOf, retryDelay, statedLifetime } from './lifetime.ts';

const WORDS = ['max-age=', 'no-cache', '60', '9'.repeat(400), 'Fri, 01 Mar 2030 12:00:00', 'GMT'];
const value = fc.string({ unit: fc.constantFrom(...WORDS, ...' ,"-.0'), maxLength: 4 });
const headers = fc.dictionary(
  fc.constantFrom('cache-control', 'expires', 'age', 'date', 'retry-after'),
  value,
);

test('whatever the headers say, a wait is above nothing and at most a day', () => {
  checkProperty(5000, [headers], (sent) => {
    const header = (name) => sent[name];
    for (const time of [statedLifetime(header) ?? 1, retryDelay(1, retryAfterOf(header))]) {
      expect(time).toBeGreaterThan(0);
      expect(time).toBeLessThanOrEqual(DEFAULT_LIFETIME);
    }
  });
});
