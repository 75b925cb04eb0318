import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty } from '../../test/property.js';
import { csvLine, csvUrlCell } from './csv.ts';

test('the cell for a URL is what the library writes, whatever character it holds', () => {
  const urls = Array.from({ length: 0x10000 }, (_, code) => `/a${String.fromCharCode(code)}`);
  expect(urls.filter((url) => csvUrlCell(url) !== csvLine([url]))).toEqual([]);
});

test('and whatever it starts with', () => {
  const text = fc.string({ unit: fc.constantFrom(...'h/=@-a%é日 ,"\n\u202e\ufeff') });
  checkProperty(300, [text], (url) => {
    expect(csvUrlCell(url)).toBe(csvLine([url]));
  });
});
