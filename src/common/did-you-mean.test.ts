import { expect, test } from 'vitest';
import { didYouMean, editDistance } from './did-you-mean.ts';

test.each([
  ['abc', 'abc', 0],
  ['abc', 'acb', 1],
  ['abc', 'ab', 1],
  ['abc', 'xbcd', 2],
  ['', 'abc', 3],
])('%j is turned into %j by %i typing slips', (a, b, slips) => {
  expect(editDistance(a, b)).toBe(slips);
});

test.each([
  ['PROXY', 'proxy'],
  ['porxy', 'proxy'],
  ['porxi', undefined],
  ['tmieot', 'timeout'],
  ['tmieo', undefined],
  ['maxDelai', 'maxDelay'],
  ['mixDelay', 'minDelay'],
])('%j is taken for %j', (typed, meant) => {
  expect(didYouMean(typed, ['proxy', 'timeout', 'minDelay', 'maxDelay'])).toBe(meant);
});
