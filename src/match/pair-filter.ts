import { STAR } from '../syntax/ascii.ts';
import { END_CODE } from './pattern.ts';

/*
 * Which characters, and pairs of neighbours, one path holds. A wildcard rule that needs any other
 * cannot match, which rules out most rules at the cost of one look-up each.
 */

// A table of marks rather than a bit mask, which a path of 50 characters would fill.
const SLOTS = 4096;
const marks = new Uint8Array(SLOTS);
let lastMark = 0;

/** A character alone has its own code as its slot. */
export const slotOfPair = (first: number, second: number): number =>
  (first * 67 + second) & (SLOTS - 1);

/** Gives the path's mark. An earlier path's may come round again, which costs only a wasted try. */
export function markPath(url: string, start: number): number {
  lastMark = (lastMark % 255) + 1;
  const mark = lastMark;
  let previous = 0;
  for (let at = start; at < url.length; at++) {
    const code = url.charCodeAt(at);
    marks[code & 0xff] = mark;
    marks[slotOfPair(previous, code)] = mark;
    previous = code;
  }
  marks[slotOfPair(previous, END_CODE)] = mark;
  return mark;
}

/** One branch for two slots, since the first alone is hard to predict. */
export const mayHold = (mark: number, slot: number, other = slot): boolean =>
  ((marks[slot]! ^ mark) | (marks[other]! ^ mark)) === 0;

// Commonest first, roughly, in paths; all other characters count as rare.
const COMMON = '/eatiosrn-clpdmu.gh0b12fy=wkv';
const rarity = new Uint8Array(256).fill(COMMON.length);
for (let rank = 0; rank < COMMON.length; rank++) rarity[COMMON.charCodeAt(rank)] = rank;
rarity[0] = 0;

/**
 * The two slots that a path is least likely to hold, of those that a tail needs; nothing if it
 * matches any path. The tail is `text` from the wildcard at `star` up to `end`, and a `*` follows.
 */
export function rarestBigrams(text: Uint8Array, star: number, end: number) {
  let best = -1;
  let second = -1;
  for (let at = star + 1, previous = 0; at < end; at++) {
    const code = text[at]!;
    const before = previous;
    // 0 stands for the start of a literal. No path holds a NUL, so any slot will do for one.
    previous = code === STAR ? 0 : code || 1;
    const standsAlone = code !== END_CODE && text[at + 1] === STAR;
    if (code === STAR || (before === 0 && !standsAlone)) continue;
    const scored = (rarity[before]! + rarity[code]!) * SLOTS + slotOfPair(before, code);
    second = Math.max(second, Math.min(best, scored));
    best = Math.max(best, scored);
  }
  return best < 0 ? undefined : ([best % SLOTS, (second < 0 ? best : second) % SLOTS] as const);
}
