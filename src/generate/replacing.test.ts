import { describe, expect, test } from 'vitest';
import { generate } from './index.ts';
import { isCurrent, workAtRisk } from './replacing.ts';

const textOf = (disallow, more) =>
  generate({ rules: { disallow }, block: 'GPTBot', sitemap: 'https://example.com/a.xml', ...more })
    .text;
const riskOf = (file, text) => workAtRisk(Buffer.from(file), text);
const old = textOf('/a/');

describe('a file with a checksum', () => {
  test.for([
    ['as written', old],
    ['after a Windows checkout', `\ufeff${old.replaceAll('\n', '\r\n')}`],
    ['without its last line end', old.trimEnd()],
  ])('is current and replaceable %s', ([, file]) => {
    expect(isCurrent(Buffer.from(file), old)).toBe(true);
    expect(riskOf(file, textOf('/b/'))).toBeUndefined();
  });

  test.for([
    ['an added rule', `${old}Disallow: /secret/\n`, ['Disallow: /secret/']],
    ['an added comment', `${old}# Ask first\n`, ['# Ask first']],
    ['a changed rule', old.replace('/a/', '/b/'), ['Disallow: /b/']],
    ['a deleted line', old.replace(/Sitemap.*/, ''), []],
  ])('shows %s', ([, file, lost]) => {
    const lostLines = lost.map((text) => ({ text }));
    expect(riskOf(file, old)).toMatchObject({ cause: 'edited', lostLines });
  });

  test('is replaceable once the config has the same edit', () => {
    expect(riskOf(old.replace('/a/', '/b/'), textOf('/b/'))).toBeUndefined();
  });
});

describe('a file from before checksums', () => {
  const bare = (text) => text.replace(/ Checksum.*/, '');

  test('is replaceable when lines are only added', () => {
    expect(riskOf(bare(old), textOf(['/a/', '/b/'], { comment: 'x' }))).toBeUndefined();
    expect(riskOf(bare(textOf([])), old)).toBeUndefined();
  });

  test('is not when a line would go, though another group has its like', () => {
    expect(riskOf(`${bare(old)}Disallow: /a/\n`, old)).toEqual({
      cause: 'maybe-edited',
      lostLines: [{ line: 11, text: 'Disallow: /a/' }],
    });
  });
});

test("another's file is at risk, and an empty one is not", () => {
  expect(riskOf('User-agent: *\nDisallow: /a/', old).cause).toBe('not-generated');
  expect(riskOf('\n', old)).toBeUndefined();
});

test.for([old, old.replace(/ Checksum.*/, '')])('a note on the first line is an edit', (file) => {
  const noted = file.replace('\n', ' legal hold\n');
  const lostLines = [{ line: 1, text: expect.stringContaining('legal hold') }];
  expect(isCurrent(Buffer.from(noted), old)).toBe(false);
  expect(riskOf(noted, old)).toEqual({ cause: 'edited', lostLines });
});
