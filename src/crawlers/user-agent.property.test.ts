import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty } from '../../test/property.js';
import { tokenOfUserAgent } from './user-agent.ts';

const WORDS = ['compatible;', 'Googlebot', 'Yahoo! Slurp', 'Safari', 'FooBot', '/2.1', '+http://a'];
const rest = fc.string({ unit: fc.constantFrom(...WORDS, ...' ();,/é\t') });

test('any header gives nothing, or a name that stands in it', () => {
  checkProperty(5000, [fc.constantFrom('', 'Mozilla/5.0 '), rest], (start, end) => {
    const token = tokenOfUserAgent(start + end);
    if (token === undefined) return;
    expect(token).toMatch(/^[^/(]+$/);
    for (const word of token.split(' ')) expect(end).toContain(word);
  });
});
