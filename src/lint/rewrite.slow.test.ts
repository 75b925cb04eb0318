import { expect, test } from 'vitest';
import { hasSharedData, NO_SHARED_DATA, readRealFiles } from '../../test/shared-data.js';
import { parse } from '../index.ts';
import { fix, format } from './index.ts';

const REWRITERS = [
  ['fix', (input) => fix(input).output],
  ['format', format],
] as const;

for (const [name, rewrite] of REWRITERS) {
  test(`${name} keeps the recorded verdicts of real files, and settles`, { timeout: 600_000 }, ({
    skip,
  }) => {
    skip(!hasSharedData, NO_SHARED_DATA);
    const faults = readRealFiles().flatMap(({ host, bytes, paths, google }) => {
      const output = rewrite(bytes);
      if (output === bytes) return [];
      const [before, after] = [parse(bytes), parse(output)];
      const isKept = Object.entries(google).every(([token, recorded]) => {
        const agent = { tokens: [token], dialect: 'google' };
        return paths.every((url, i) => {
          const allowed = after.isAllowed(url, agent);
          return allowed === (recorded[i] === '1') && allowed === before.isAllowed(url, agent);
        });
      });
      if (!isKept) return [`${host}: a verdict changed`];
      return rewrite(output) === output ? [] : [`${host}: a second run changed it`];
    });
    expect(faults).toEqual([]);
  });
}
