import { COLON, CR, HASH, LF, SPACE, TAB } from './ascii.ts';
import { canStartGroupKey, type KeyMatching, kindOfKey } from './keys.ts';
import {
  afterColon,
  BLANK,
  type LineKind,
  OTHER,
  type PackedLine,
  plainKindOf,
  startOf,
} from './scan.ts';
import type { Source } from './source.ts';
import { textOf } from './text.ts';

/** The part of a dialect that decides what one line says. */
export interface Syntax {
  readonly keys: KeyMatching;
  /** Whether two words without a colon are a key and a value. */
  readonly colonOptional: boolean;
  readonly noBreakSpaceIsBlank: boolean;
  /** Whether the first one or two bytes of a byte-order mark are skipped as the whole would be. */
  readonly skipsPartialBom: boolean;
  readonly nulEndsLine: boolean;
  readonly maxLineBytes: number;
}

/** Where a line's key and value are in the file, without the blanks around them or the comment. */
export interface Line {
  readonly keyStart: number;
  readonly keyEnd: number;
  readonly valueStart: number;
  readonly valueEnd: number;
}

/** Reads the line with this zero-based index. Gives nothing if it has no key. */
export function readLine(source: Source, index: number, syntax: Syntax): Line | undefined {
  const { bytes, lines } = source;
  const packed = lines[index]!;
  const start = index === 0 ? bomLength(bytes, startOf(lines[1]!), syntax) : startOf(packed);
  const limit = Math.min(startOf(lines[index + 1]!), start + syntax.maxLineBytes);
  const isPlain = plainKindOf(packed) !== OTHER && plainKindOf(packed) !== BLANK;
  let end = isPlain ? afterColon(packed) : start;
  let colon = isPlain ? end - 1 : -1;
  for (; end < limit; end++) {
    const byte = bytes[end]!;
    if (colon < 0 && byte === COLON) colon = end;
    if (byte > HASH) continue;
    if (byte === LF || byte === CR || byte === HASH) break;
    if (byte === 0 && syntax.nulEndsLine) break;
  }
  const keyStart = skipBlanks(bytes, start, end, syntax);
  const valueEnd = skipBlanksBack(bytes, keyStart, end, syntax);
  const separator = colon >= 0 ? colon : gapBetweenTwoWords(bytes, keyStart, valueEnd, syntax);
  if (separator <= keyStart) return undefined;
  return {
    keyStart,
    keyEnd: skipBlanksBack(bytes, keyStart, separator, syntax),
    valueStart: skipBlanks(bytes, colon >= 0 ? colon + 1 : separator, valueEnd, syntax),
    valueEnd,
  };
}

/** What the line does to groups. A line that is none of the three keys may be `BLANK` or `OTHER`. */
export function kindOfLine(source: Source, index: number, syntax: Syntax): LineKind {
  const kind = plainKindOf(source.lines[index]!);
  return kind === OTHER ? kindOfOddLine(source, index, syntax) : kind;
}

function kindOfOddLine(source: Source, index: number, syntax: Syntax): LineKind {
  // Spares reading every Sitemap line, and every line of an HTML page.
  if (!canStartGroupKey(firstByteOf(source, index))) return OTHER;
  const line = readLine(source, index, syntax);
  if (!line) return BLANK;
  return kindOfKey(textOf(source.bytes, line.keyStart, line.keyEnd).toLowerCase(), syntax.keys);
}

/** The line's first byte that is not a space or a tab. */
export function firstByteOf({ bytes, lines }: Source, index: number): number {
  let at = startOf(lines[index]!);
  while (bytes[at] === SPACE || bytes[at] === TAB) at++;
  return bytes[at]!;
}

/** Whether some syntax may take the line for User-agent, Allow or Disallow, and another not. */
export function hasOddKey(source: Source, index: number): boolean {
  return (
    plainKindOf(source.lines[index]!) === OTHER && canStartGroupKey(firstByteOf(source, index))
  );
}

/** No syntax cuts a line of this length. */
export const UNCUT_LINE_BYTES = 16_000;

/** Whether every syntax finds the same key and value in a line. */
export function isReadAlikeByAll({ bytes, lines }: Source, index: number): boolean {
  const start = startOf(lines[index]!);
  const end = startOf(lines[index + 1]!);
  if (plainKindOf(lines[index]!) === OTHER || end - start > UNCUT_LINE_BYTES) return false;
  for (let at = start; at < end; at++) {
    if (bytes[at] === 0 || bytes[at] === NO_BREAK_SPACE) return false;
  }
  return true;
}

/** Whether only spaces stand between `at` and a comment or the end of the line. */
export function endsValue(bytes: Uint8Array, at: number): boolean {
  let next = at;
  while (bytes[next] === SPACE) next++;
  return endsLine(bytes[next]) || bytes[next] === HASH;
}

/** Where the value starts, for a line that is plainly `Key:value` or `Key: value`; else -1. */
export function plainValueStart(bytes: Uint8Array, line: PackedLine): number {
  if (plainKindOf(line) === OTHER) return -1;
  const start = afterColon(line);
  return bytes[start] === SPACE ? start + 1 : start;
}

export const endsLine = (byte: number | undefined): boolean =>
  byte === LF || byte === CR || byte === undefined;

function bomLength(bytes: Uint8Array, end: number, syntax: Syntax): number {
  let length = 0;
  while (length < end && length < 3 && bytes[length] === BOM[length]) length++;
  return length === 3 || syntax.skipsPartialBom ? length : 0;
}

const BOM = [0xef, 0xbb, 0xbf];
const NO_BREAK_SPACE = 0xa0;
const NO_BREAK_SPACE_LEAD = 0xc2;

const isAsciiBlank = (byte: number) => byte === SPACE || (byte >= TAB && byte <= CR);

/** The length of the blank that ends just before `end`, or 0. */
function blankBefore(bytes: Uint8Array, end: number, syntax: Syntax): number {
  const byte = bytes[end - 1]!;
  if (byte !== NO_BREAK_SPACE) return isAsciiBlank(byte) ? 1 : 0;
  if (!syntax.noBreakSpaceIsBlank) return 0;
  if (bytes[end - 2] === NO_BREAK_SPACE_LEAD) return 2;
  // Alone it is Latin-1's no-break space, but it is also the last byte of `à` in UTF-8.
  return continuesCharacter(bytes, end - 1) ? 0 : 1;
}

/** Whether a UTF-8 character that starts before `at` is long enough to reach it. */
function continuesCharacter(bytes: Uint8Array, at: number): boolean {
  for (let back = 1; back <= 3; back++) {
    const byte = bytes[at - back] ?? 0;
    // A first byte has as many leading ones as its character has bytes.
    if (byte < 0x80 || byte >= 0xc0) return Math.clz32(~(byte << 24)) > back;
  }
  return false;
}

/** The length of the blank that starts at `at`, or 0. */
function blankAt(bytes: Uint8Array, at: number, syntax: Syntax): number {
  if (bytes[at] !== NO_BREAK_SPACE_LEAD) return blankBefore(bytes, at + 1, syntax);
  return syntax.noBreakSpaceIsBlank && bytes[at + 1] === NO_BREAK_SPACE ? 2 : 0;
}

function skipBlanks(bytes: Uint8Array, start: number, end: number, syntax: Syntax): number {
  let at = start;
  while (at < end) {
    const length = blankAt(bytes, at, syntax);
    if (length === 0) break;
    at += length;
  }
  return at;
}

function skipBlanksBack(bytes: Uint8Array, start: number, end: number, syntax: Syntax): number {
  let at = end;
  while (at > start) {
    const length = blankBefore(bytes, at, syntax);
    if (length === 0) break;
    at -= length;
  }
  return at;
}

/** Where the first word ends, if the syntax lets exactly two words stand for `key: value`; or -1. */
function gapBetweenTwoWords(bytes: Uint8Array, start: number, end: number, syntax: Syntax) {
  if (!syntax.colonOptional) return -1;
  let gap = -1;
  for (let at = start; at < end; at++) {
    // Form feeds and vertical tabs are trimmed, but do not part words.
    if (blankAt(bytes, at, syntax) === 0 || (bytes[at]! > TAB && bytes[at]! < CR)) continue;
    if (gap >= 0) return -1;
    gap = at;
    at = skipBlanks(bytes, at, end, syntax) - 1;
  }
  return gap;
}
