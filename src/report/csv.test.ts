import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { checkProperty } from '../../test/property.js';
import { csvCell, csvLine, csvUrlCell } from './csv.ts';

test('the cell for a URL is what the library writes, whatever character it holds', () => {
  const urls = Array.from({ length: 0x10000 }, (_, code) => `/a${String.fromCharCode(code)}`);
  expect(urls.filter((url) => csvUrlCell(url) !== csvLine([url]))).toEqual([]);
});

test('and whatever it starts with', () => {
  const text = fc.string({ unit: fc.constantFrom(...'h/=@;-a%é日 ,"\n\u202e\ufeff') });
  checkProperty(300, [text], (url) => {
    expect(csvUrlCell(url)).toBe(csvLine([url]));
  });
});

test('no cell is a formula, whether a spreadsheet splits at commas, semicolons or tabs', () => {
  const text = fc.string({ unit: fc.constantFrom(...'/a=+-@;;, "\t\n') });
  checkProperty(1000, [fc.array(text)], (cells) => {
    const line = csvLine(cells);
    expect(cells.map(csvCell).join(',')).toBe(line);
    const pieces = [...(Papa.parse(line, { delimiter: ',' }).data[0] ?? []), line];
    for (const piece of pieces) expect(piece).not.toMatch(/^\s*[=+@-]|[;\t\n][\s"]*[=+@-]/);
  });
  expect(csvUrlCell('/b?x=1;=5+5;')).toBe("/b?x=1;'=5+5;");
  expect(csvUrlCell('/b;jsessionid=1')).toBe('/b;jsessionid=1');
});
