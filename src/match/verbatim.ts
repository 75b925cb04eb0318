import { DOLLAR, HASH, PERCENT } from '../syntax/ascii.ts';
import { isKeptEscape, UNIFIED_PATTERN } from './escapes.ts';

/** 1 for the bytes that no dialect respells in a rule, and that cannot end its value. */
export const isVerbatim = UNIFIED_PATTERN.raw.with(PERCENT, 0).with(HASH, 0);

/** Whether every dialect leaves the byte at `at` of a rule's value as it is. */
export function isVerbatimAt(bytes: Uint8Array, at: number): boolean {
  const byte = bytes[at]!;
  return isVerbatim[byte] === 1 || (byte === PERCENT && isKeptEscape(bytes, at, UNIFIED_PATTERN));
}

/** Whether every dialect makes the same pattern of a rule's value. All escape what is not ASCII. */
export function isSpeltAlikeByAll(bytes: Uint8Array, start: number, end: number): boolean {
  const beforeAnchor = bytes[end - 1] === DOLLAR ? end - 1 : end;
  for (let at = start; at < beforeAnchor; at++) {
    if (bytes[at]! < 0x80 && !isVerbatimAt(bytes, at)) return false;
  }
  return true;
}

/**
 * Sets the top bit of a word's lowest byte that may not be verbatim, or is a wildcard; 0 if there is
 * none. Subtracting from a byte sets its top bit if it was too small, and adding if too great.
 */
export function doubtfulBytesIn(word: number): number {
  const belowPlus = word - 0x2b2b2b2b;
  const aboveZ = word | (word + 0x05050505);
  // The mask makes one value of `<`, `>`, `\` and `^`.
  const bracketOrCaret = ((word & 0x1d1d1d1d) ^ 0x1c1c1c1c) - 0x01010101;
  const backtick = (word ^ 0x60606060) - 0x01010101;
  return (belowPlus | aboveZ | bracketOrCaret | backtick) & 0x80808080;
}
