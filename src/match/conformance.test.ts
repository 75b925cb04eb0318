import { expect, test } from 'vitest';
import { askOnce, explainOnce } from '../../test/ask-once.js';
import { hasSharedData, NO_SHARED_DATA, readCases, readRealFiles } from '../../test/shared-data.js';
import { parse } from '../index.ts';

test.for([
  ['google-suite', 394],
  ['yandex-tester', 140],
  ['reported', 95],
  ['crawlers', 60],
])('cases: %s', ([name, count], { skip }) => {
  skip(!hasSharedData, NO_SHARED_DATA);
  const cases = readCases(name);
  const wrong = cases.filter(({ file, url, agent, allowed }) => {
    const single = askOnce(file, url, agent);
    return (
      single !== allowed ||
      [explainOnce(file, url, agent), parse(file).for(agent).explain(url)].some(
        (verdict) => verdict.allowed !== allowed,
      )
    );
  });
  expect(cases.length).toBe(count);
  expect(wrong.map(({ id }) => id)).toEqual([]);
});

test("real files get the verdicts of Google's parser, directly and from the index", ({ skip }) => {
  skip(!hasSharedData, NO_SHARED_DATA);
  const wrong = [];
  let count = 0;
  const files = readRealFiles();
  for (const { host, bytes, paths, google } of files) {
    for (const [token, digits] of Object.entries(google)) {
      const agent = { tokens: [token], dialect: 'google' };
      const policy = parse(bytes, { url: `https://${host}/robots.txt` }).for(agent);
      for (const [i, path] of paths.entries()) {
        const url = `https://${host}${path}`;
        const verdicts = [policy.isAllowed(url), parse(bytes).isAllowed(url, agent)];
        if (verdicts.includes(digits[i] !== '1')) wrong.push(`${token} ${url}`);
        count++;
      }
    }
  }
  expect(wrong).toEqual([]);
  expect([files.length, count]).toEqual([5624, 310_464]);
});
