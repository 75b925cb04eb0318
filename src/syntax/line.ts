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
  /** Whether the first one or two octets of a byte-order mark are skipped as the whole would be. */
  readonly skipsPartialBom: boolean;
  readonly nulEndsLine: boolean;
  readonly maxLineOctets: number;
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
  const { octets, lines } = source;
  const packed = lines[index]!;
  const start = index === 0 ? bomLength(octets, startOf(lines[1]!), syntax) : startOf(packed);
  const limit = Math.min(startOf(lines[index + 1]!), start + syntax.maxLineOctets);
  const isPlain = plainKindOf(packed) !== OTHER && plainKindOf(packed) !== BLANK;
  let end = isPlain ? afterColon(packed) : start;
  let colon = isPlain ? end - 1 : -1;
  for (; end < limit; end++) {
    const octet = octets[end]!;
    if (colon < 0 && octet === COLON) colon = end;
    if (octet > HASH) continue;
    if (octet === LF || octet === CR || octet === HASH) break;
    if (octet === 0 && syntax.nulEndsLine) break;
  }
  const keyStart = skipBlanks(octets, start, end, syntax);
  const valueEnd = skipBlanksBack(octets, keyStart, end, syntax);
  const separator = colon >= 0 ? colon : gapBetweenTwoWords(octets, keyStart, valueEnd, syntax);
  if (separator <= keyStart) return undefined;
  return {
    keyStart,
    keyEnd: skipBlanksBack(octets, keyStart, separator, syntax),
    valueStart: skipBlanks(octets, colon >= 0 ? colon + 1 : separator, valueEnd, syntax),
    valueEnd,
  };
}

/** What the line does to groups. A line that is none of the three keys may be `BLANK` or `OTHER`. */
export function kindOfLine(source: Source, index: number, syntax: Syntax): LineKind {
  const kind = plainKindOf(source.lines[index]!);
  return kind === OTHER ? kindOfOddLine(source, index, syntax) : kind;
}

function kindOfOddLine(source: Source, index: number, syntax: Syntax): LineKind {
  const { octets, lines } = source;
  let at = startOf(lines[index]!);
  while (octets[at] === SPACE || octets[at] === TAB) at++;
  const first = octets[at] ?? LF;
  // Spares reading every Sitemap line, and every line of an HTML page.
  if (first > SPACE && first < 0x80 && !canStartGroupKey(first)) return OTHER;
  const line = readLine(source, index, syntax);
  if (!line) return BLANK;
  return kindOfKey(textOf(octets, line.keyStart, line.keyEnd).toLowerCase(), syntax.keys);
}

/** Where the value starts, for a line that is plainly `Key:value` or `Key: value`; else -1. */
export function plainValueStart(octets: Uint8Array, line: PackedLine): number {
  if (plainKindOf(line) === OTHER) return -1;
  const start = afterColon(line);
  return octets[start] === SPACE ? start + 1 : start;
}

export const endsLine = (octet: number | undefined): boolean =>
  octet === LF || octet === CR || octet === undefined;

function bomLength(octets: Uint8Array, end: number, syntax: Syntax): number {
  let length = 0;
  while (length < end && length < 3 && octets[length] === BOM[length]) length++;
  return length === 3 || syntax.skipsPartialBom ? length : 0;
}

const BOM = [0xef, 0xbb, 0xbf];
const NO_BREAK_SPACE = 0xa0;
const NO_BREAK_SPACE_LEAD = 0xc2;

const isAsciiBlank = (octet: number) => octet === SPACE || (octet >= TAB && octet <= CR);

/** The length of the blank that ends just before `end`, or 0. */
function blankBefore(octets: Uint8Array, end: number, syntax: Syntax): number {
  const octet = octets[end - 1]!;
  if (octet !== NO_BREAK_SPACE) return isAsciiBlank(octet) ? 1 : 0;
  if (!syntax.noBreakSpaceIsBlank) return 0;
  if (octets[end - 2] === NO_BREAK_SPACE_LEAD) return 2;
  // Alone it is Latin-1's no-break space, but it is also the last octet of `à` in UTF-8.
  return continuesCharacter(octets, end - 1) ? 0 : 1;
}

/** Whether a UTF-8 character that starts before `at` is long enough to reach it. */
function continuesCharacter(octets: Uint8Array, at: number): boolean {
  for (let back = 1; back <= 3; back++) {
    const octet = octets[at - back] ?? 0;
    // A first octet has as many leading ones as its character has octets.
    if (octet < 0x80 || octet >= 0xc0) return Math.clz32(~(octet << 24)) > back;
  }
  return false;
}

/** The length of the blank that starts at `at`, or 0. */
function blankAt(octets: Uint8Array, at: number, syntax: Syntax): number {
  if (octets[at] !== NO_BREAK_SPACE_LEAD) return blankBefore(octets, at + 1, syntax);
  return syntax.noBreakSpaceIsBlank && octets[at + 1] === NO_BREAK_SPACE ? 2 : 0;
}

function skipBlanks(octets: Uint8Array, start: number, end: number, syntax: Syntax): number {
  let at = start;
  while (at < end) {
    const length = blankAt(octets, at, syntax);
    if (length === 0) break;
    at += length;
  }
  return at;
}

function skipBlanksBack(octets: Uint8Array, start: number, end: number, syntax: Syntax): number {
  let at = end;
  while (at > start) {
    const length = blankBefore(octets, at, syntax);
    if (length === 0) break;
    at -= length;
  }
  return at;
}

/** Where the first word ends, if the syntax lets exactly two words stand for `key: value`; or -1. */
function gapBetweenTwoWords(octets: Uint8Array, start: number, end: number, syntax: Syntax) {
  if (!syntax.colonOptional) return -1;
  let gap = -1;
  for (let at = start; at < end; at++) {
    // Form feeds and vertical tabs are trimmed, but do not part words.
    if (blankAt(octets, at, syntax) === 0 || (octets[at]! > TAB && octets[at]! < CR)) continue;
    if (gap >= 0) return -1;
    gap = at;
    at = skipBlanks(octets, at, end, syntax) - 1;
  }
  return gap;
}
