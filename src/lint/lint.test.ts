import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { damagedFile } from '../../test/arbitraries.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { lint } from './index.ts';
import { MESSAGES } from './messages.ts';
import { RULES } from './rules/index.ts';

const folder = join(import.meta.dirname, 'rules');
const paths = readdirSync(folder, { recursive: true });

test.each(RULES)('$name has its own file, a test, and an example that it reports', async (rule) => {
  const path = paths.find((each) => basename(each) === `${rule.name}.ts`);
  expect(paths).toContain(path?.replace(/\.ts$/, '.test.ts'));
  expect(Object.values(await import(join(folder, path)))).toContain(rule);
  if (rule.example === undefined) return;
  expect(lint(rule.example).map((problem) => problem.rule)).toContain(rule.name);
});

test('every range in a damaged file lies in its line', { timeout: PROPERTY_TIMEOUT }, () => {
  checkProperty(1000, [damagedFile], (bytes) => {
    const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
    for (const { line, column, endColumn } of lint(bytes)) {
      expect(column).toBeGreaterThanOrEqual(1);
      expect(endColumn).toBeGreaterThanOrEqual(column);
      expect(endColumn).toBeLessThanOrEqual(lines[line - 1].length + 1);
    }
  });
});

test('gives the facts of a message as a code and values', () => {
  expect(lint('User-agent: *\nDisalow: /a\n').find(({ line }) => line === 2)).toMatchObject({
    rule: 'misspelt-key',
    code: 'misspelt-key',
    values: {
      key: 'Disalow',
      meant: 'Disallow',
      verdict: { crawler: 'YandexBot', path: '/a', isAllowed: true },
    },
  });
});

test('values that went through JSON give the same message', { timeout: PROPERTY_TIMEOUT }, () => {
  const expectSame = (file) => {
    for (const { code, values, message } of JSON.parse(JSON.stringify(lint(file))))
      expect(MESSAGES[code](values)).toBe(message);
  };
  for (const { example = '' } of RULES) expectSame(example);
  checkProperty(300, [damagedFile], expectSame);
});

test('no message or description names a flag', () => {
  for (const { summary, why, example = '' } of RULES) {
    for (const text of [summary, why, ...lint(example).map(({ message }) => message)])
      expect(text).not.toMatch(/--[a-z]/);
  }
});

test.each([
  ['# robotskit-disable site-closed\nUser-agent: *\nDisallow: /', 0],
  ['User-agent: *\n# robotskit-disable-next-line -- staging\nDisallow: /', 0],
  ['User-agent: *\nDisallow: / # robotskit-disable-line site-closed', 0],
  ['User-agent: *\nDisallow: / # robotskit-disable-line full-url', 1],
])('obeys the comment in %j', (file, count) => {
  expect(lint(file).filter(({ rule }) => rule === 'site-closed')).toHaveLength(count);
});
