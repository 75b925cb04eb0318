import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty } from '../../test/property.js';
import { codeSpan, splitAtCode } from './code-span.ts';

test('any text comes back from a message as it was written', () => {
  const text = fc.string({ unit: fc.constantFrom('`', ' ', 'a', '/'), minLength: 1 });
  checkProperty(500, [text, text], (first, second) => {
    const message = `Write ${codeSpan(first)}, not ${codeSpan(second)}.`;
    expect(splitAtCode(message)).toEqual(['Write ', first, ', not ', second, '.']);
  });
});
