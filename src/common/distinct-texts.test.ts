import { expect, test } from 'vitest';
import { DistinctTexts } from './distinct-texts.ts';

test('stays exact among so many texts that some have equal hashes', () => {
  // About ten pairs of these share their 32 bits.
  const texts = Array.from({ length: 300_000 }, (_, i) => `/${i * 7919}é${i}`);
  const set = new DistinctTexts();
  expect(texts.filter((text) => set.add(text))).toHaveLength(texts.length);
  expect(texts.some((text) => set.add(text))).toBe(false);
  expect(texts.every((text, id) => set.at(id) === text)).toBe(true);
});

test('keeps the first spelling of a key, whatever its length or start', () => {
  const set = new DistinctTexts((text) => text.toLowerCase());
  const texts = ['', '\ufeffA', 'site/A', '語'.repeat(200_000), 'SITE/a', 'b'];
  expect(texts.map((text) => set.numberOf(text, text.toLowerCase(), 'site/'))).toEqual([
    0, 1, 2, 3, 2, 4,
  ]);
  expect([0, 1, 2, 3, 4].map((id) => set.at(id))).toEqual(texts.toSpliced(4, 1));
});
