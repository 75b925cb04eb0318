import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDate } from './read-date.ts';

test.each([
  '2010-06-25T15:00:00+02',
  '2010-06-25T15:00+0200',
  '2010-06-25T15+02',
  '2010-06-25t13:00:00,000z',
  '2010-06-25 18:30:00 +05:30',
  '2010-06-25 15:00:00 UTC+2',
  '2010-06-25T15:00:00+02:00[Europe/Paris]',
  '2010-06-24T24:00:00-13:00',
  '2010/6/25 13:00 GMT',
  '20100625T150000+02',
  '25 Jun 2010 15:00:00 CEST',
  '25-Jun-2010 06:00:00 PDT',
  'Friday, 25-Jun-10 13:00:00 GMT',
  'Fri Jun 25 2010 15:00:00 GMT+0200 (Central European Summer Time)',
  'Fri Jun 25 13:00:00 UTC 2010',
  'June 25th, 2010 at 9:00 AM EDT',
  'June 25, 2010 1pm UT',
])('reads the time %s', (text) => {
  const time = Date.UTC(2010, 5, 25, 13);
  expect(readDate(text)).toEqual({ precision: 'time', start: time, end: time, hasZone: true });
});

test.each([
  ['2028', '2028-01-01T00:00Z', '2029-01-01T00:00Z', false],
  ['2028-02', '2028-02-01T00:00Z', '2028-03-01T00:00Z', false],
  ['2028-02-05:00', '2028-02-01T05:00Z', '2028-03-01T05:00Z', true],
  ['2030-01-31Z', '2030-01-31T00:00Z', '2030-02-01T00:00Z', true],
  ['2030-01-31-05:00', '2030-01-31T05:00Z', '2030-02-01T05:00Z', true],
  ['20300131', '2030-01-31T00:00Z', '2030-02-01T00:00Z', false],
  ['31 January 2030 IST', '2030-01-31T00:00Z', '2030-02-01T00:00Z', false],
])('%s covers %s until %s', (text, from, until, hasZone) => {
  const [start, end] = [Date.parse(from), Date.parse(until) - 1];
  expect(readDate(text)).toMatchObject({ start, end, hasZone });
});

test.each([
  '',
  'soon 1',
  '01/02/2030',
  '2030-02-30',
  '2030-13-01',
  '0000-00-00',
  '2030-01-31T25:00',
  'June 25 15:00',
  '1277470800',
])('does not guess at "%s"', (text) => {
  expect(readDate(text)).toBeUndefined();
});

test('reads back what Date writes', () => {
  const seconds = fc.integer({ min: 0, max: 2 ** 31 - 1 });
  const property = fc.property(seconds, (second) => {
    const date = new Date(second * 1000);
    for (const text of [date.toISOString(), date.toUTCString(), date.toString()]) {
      expect(readDate(text)?.start).toBe(date.getTime());
    }
  });
  fc.assert(property, { seed: 9309, numRuns: 300 });
});
