import { expect, test } from 'vitest';
import { diff } from '../analysis/diff.ts';
import { removeLine, replace } from './edits.ts';
import { fix } from './index.ts';
import { Draft } from './rewrite.ts';

const REPEATED = 'User-agent: * # é\r\nDisallow: /a\rDisallow: /a # again\r\n';

test('applies a safe fix, and keeps comments, line ends and the kind of input', () => {
  const expected = 'User-agent: * # é\r\nDisallow: /a\r# again\r\n';
  expect(fix(REPEATED)).toMatchObject({
    output: expected,
    applied: [{ rule: 'duplicate-rule', line: 3, isSafe: true }],
  });
  expect(fix(`\ufeff${REPEATED}`).output).toBe(`\ufeff${expected}`);
  const { output } = fix(Buffer.from(REPEATED, 'latin1'));
  expect(Buffer.from(output).toString('latin1')).toBe(expected);
});

test('does not fix for a rule that is off', () => {
  expect(fix(REPEATED, { rules: { 'duplicate-rule': 'off' } }).applied).toEqual([]);
});

test('changes a verdict only when asked to', () => {
  const file = 'User-agent: *\nDisallow: https://example.com/a\n';
  expect(fix(file).output).toBe(file);
  expect(fix(file, { unsafe: true }).output).toBe('User-agent: *\nDisallow: /a\n');
});

test('converts all of a UTF-16 file, and only when asked to', () => {
  const text = `User-agent: *\nDisallow: /a # é\n${`# ${'x'.repeat(999)}\n`.repeat(300)}Disallow: /z\n`;
  const file = Buffer.from(`\ufeff${text}`, 'utf16le');
  expect(fix(file).output).toBe(file);
  expect(Buffer.from(fix(file, { unsafe: true }).output).toString()).toBe(text);
});

test('leaves an HTML page alone', () => {
  const page = `<html>\n${REPEATED}`;
  expect(fix(page, { unsafe: true }).output).toBe(page);
});

test('a bad step costs neither the others nor one that overlaps it', () => {
  const draft = new Draft(`User-agent: *\nDisallow: /b\n${'Disallow: /a\n'.repeat(40)}`);
  const [, needed, ...repeats] = draft.context.document.lines;
  draft.takeProved([needed, ...repeats].map((line) => ({ edits: [removeLine(line)] })));
  expect(draft.output).toBe('User-agent: *\nDisallow: /b\nDisallow: /a\n');
  draft.takeProved([{ edits: [removeLine(needed)] }, { edits: [replace(needed, 'Disallow:/b')] }]);
  expect(draft.output).toBe('User-agent: *\nDisallow:/b\nDisallow: /a\n');
});

test.each([
  ['first-match order', 'Allow: /a/b\nDisallow: /a', 'Disallow: /a\nAllow: /a/b'],
  ['a colon that Bing needs', 'Disallow /a', 'Disallow: /a'],
  ['a sitemap that Bing misses', 'Site-map: https://a.test/s', 'Sitemap: https://a.test/s'],
  ['a delay', 'Crawl-delay: 1', 'Crawl-delay: 2'],
  ['an AI signal', 'Content-Signal: ai-train=no', ''],
])('the proof sees %s', (_, before, after) => {
  const [was, is] = [before, after].map((lines) => `User-agent: foo\n${lines}`);
  expect(diff(was, is).outcome).toBe('different');
  expect(diff(was, was).outcome).toBe('same');
});
