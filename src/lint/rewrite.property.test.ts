import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damagedFile, file, path } from '../../test/arbitraries.js';
import { DIALECTS, oracleFor } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { fix, format } from './index.ts';

const REWRITERS = [
  ['fix', (input) => fix(input).output],
  ['format', format],
] as const;
const anyFile = fc.oneof(file, damagedFile);
const AGENTS = DIALECTS.flatMap((dialect) =>
  [[], ['a'], ['b'], ['ab'], ['a b']].map((tokens) => ({ tokens, dialect })),
);

const commentsOf = (input) =>
  Buffer.from(input)
    .toString('latin1')
    .match(/#.*/g)
    ?.map((comment) => comment.trimEnd());

for (const [name, rewrite] of REWRITERS) {
  test(`${name} changes none of the oracle's verdicts, and settles`, {
    timeout: PROPERTY_TIMEOUT,
  }, () => {
    let changed = 0;
    checkProperty(200, [anyFile, fc.array(path, { minLength: 8 })], (input, paths) => {
      const output = rewrite(input);
      if (output === input) return;
      changed++;
      const verdictsOf = (each) =>
        AGENTS.map((agent) => oracleFor(each, agent)).map((judge) =>
          paths.map((url) => judge(url).allowed),
        );
      expect(verdictsOf(output)).toEqual(verdictsOf(input));
      expect(commentsOf(output)).toEqual(commentsOf(input));
      expect(rewrite(output)).toBe(output);
    });
    expect(changed).toBeGreaterThan(20);
  });
}

test('unsafe fixes settle too', { timeout: PROPERTY_TIMEOUT }, () => {
  checkProperty(200, [anyFile], (input) => {
    expect(fix(fix(input, { unsafe: true }).output, { unsafe: true }).applied).toEqual([]);
  });
});
