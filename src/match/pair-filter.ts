import { STAR } from '../syntax/ascii.ts';
import type { Path } from './path.ts';
import { END_CODE } from './pattern.ts';
import { STOP } from './rule-table.ts';

/*
 * Which characters, and pairs of neighbours, one path holds. A wildcard rule that needs any other
 * cannot match, which rules out most rules at the cost of one look-up each.
 */

// A table of marks rather than a bit mask, which a path of 50 characters would fill.
const SLOT_BITS = 12;
const SLOTS = 1 << SLOT_BITS;
const marks = new Uint8Array(SLOTS);
let lastMark = 0;

/** A character alone has its own code as its slot. */
const slotOfPair = (first: number, second: number): number => (first * 67 + second) & (SLOTS - 1);

/** Gives the path's mark. An earlier path's may come round again, which costs only a wasted try. */
export function markPath({ bytes, length }: Path): number {
  lastMark = (lastMark % 255) + 1;
  const mark = lastMark;
  for (let at = 0, previous = 0; at <= length; at++) {
    const byte = bytes[at]!;
    marks[byte] = mark;
    marks[slotOfPair(previous, byte)] = mark;
    previous = byte;
  }
  return mark;
}

/** `first` is 0 to ask about `second` alone. */
export const holdsPair = (mark: number, first: number, second: number): boolean =>
  marks[slotOfPair(first, second)] === mark;

/** One branch for both of a filter's slots, since the first alone is hard to predict. */
export const mayHold = (mark: number, filter: number): boolean =>
  ((marks[filter & (SLOTS - 1)]! ^ mark) | (marks[(filter >> SLOT_BITS) & (SLOTS - 1)]! ^ mark)) ===
  0;

// Commonest first, roughly, in paths; all other characters count as rare.
const COMMON = '*\n/eatiosrn-clpdmu.gh0b12fy=wkv';
const rarity = new Uint8Array(256).fill(COMMON.length);
for (let rank = 0; rank < COMMON.length; rank++) rarity[COMMON.charCodeAt(rank)] = rank;

// Choosing among the first characters of a tail is enough.
const MAX_CHOICES = 1023;

/**
 * Two slots that a tail needs and that a path is unlikely to hold, in one number: the pairs that
 * start at its first rarest character, and end at its last. The tail is
 * `patterns` from the wildcard at `star` up to the next `STOP`.
 */
export function filterOf(patterns: Uint8Array, star: number): number {
  let first = 0;
  let last = 0;
  for (let at = 1; at <= MAX_CHOICES && patterns[star + at] !== STOP; at++) {
    const score = rarity[patterns[star + at]!]! << 10;
    first = Math.max(first, score | (MAX_CHOICES - at));
    last = Math.max(last, score | at);
  }
  const starting = slotAt(patterns, star + MAX_CHOICES - (first & MAX_CHOICES), 1);
  const ending = slotAt(patterns, star + (last & MAX_CHOICES), -1);
  // The top bit keeps the number from being 0.
  return (1 << (SLOT_BITS * 2)) | (starting << SLOT_BITS) | ending;
}

/** The slot of a tail's character with its neighbour on one side, or alone if that is no literal. */
function slotAt(patterns: Uint8Array, at: number, side: 1 | -1): number {
  const own = patterns[at]!;
  const neighbour = patterns[at + side]!;
  // Every path has its end.
  if (own === STAR) return END_CODE;
  if (neighbour === STAR || neighbour === STOP) return own;
  return side === 1 ? slotOfPair(own, neighbour) : slotOfPair(neighbour, own);
}
