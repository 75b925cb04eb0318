import { COLON, CR, HASH, LF, LOWER_CASE } from './ascii.ts';

/**
 * What a line is, as far as all dialects agree. Nearly every line of a real file is one of the
 * first four, so only `OTHER` lines are ever read again, by `readLine`, to find their key.
 */
export const BLANK = 0;
export const AGENT = 1;
export const ALLOW = 2;
export const DISALLOW = 3;
export const OTHER = 4;
export type LineKind = typeof BLANK | typeof AGENT | typeof ALLOW | typeof DISALLOW | typeof OTHER;

/** A line's offset and kind in one integer, so that scanning makes no string or object. */
export type PackedLine = number;
export const startOf = (line: PackedLine): number => line >> 3;
export const plainKindOf = (line: PackedLine): LineKind => (line & 7) as LineKind;
/** For `ALLOW` and `DISALLOW`. */
export const isPlainRule = (line: PackedLine): boolean => (line & 6) === ALLOW;

/** The offset just past the colon of an `AGENT`, `ALLOW` or `DISALLOW` line. */
export function afterColon(line: PackedLine): number {
  const kind = plainKindOf(line);
  return startOf(line) + (kind === DISALLOW ? 9 : kind === AGENT ? 11 : 6);
}

/** The scanner reads whole words, and so up to this many bytes past the end. */
export const SCAN_PADDING = 16;

// Copying from here costs less than growing an array for each file.
const scanned: PackedLine[] = [];
const MAX_KEPT_LINES = 8192;

/**
 * Splits `view`'s first `length` bytes into lines. The result ends with one more entry than there
 * are lines, which marks the end. Overwrites the padding.
 */
export function scanLines(view: DataView, length: number): PackedLine[] {
  // The last line needs no bounds check once a line end follows it.
  view.setUint8(length, LF);
  let count = 0;
  let at = 0;
  while (at < length) {
    const kind = plainKind(view, at);
    scanned[count++] = (at << 3) | kind;
    at = lineEnd(view, kind === DISALLOW ? at + 9 : at);
    at += view.getUint16(at) === ((CR << 8) | LF) ? 2 : 1;
  }
  scanned[count++] = length << 3;
  const lines = scanned.slice(0, count);
  if (count > MAX_KEPT_LINES) scanned.length = 0;
  return lines;
}

/** Sets the top bit of a word's lowest byte below 0x0E; only tabs and controls are false alarms. */
const controlsIn = (word: number) => (word - 0x0e0e0e0e) & ~word & 0x80808080;

/** How many of a little-endian word's bytes come before the first that has a bit set. */
export const bytesBefore = (marks: number): number => (32 - Math.clz32((marks - 1) & ~marks)) >> 3;

function lineEnd(view: DataView, start: number): number {
  for (let at = start; ; ) {
    const low = controlsIn(view.getInt32(at, true));
    const high = controlsIn(view.getInt32(at + 4, true));
    if ((low | high) === 0) {
      at += 8;
      continue;
    }
    const inLow = bytesBefore(low);
    at += inLow + (inLow >> 2) * bytesBefore(high);
    const byte = view.getUint8(at);
    if (byte === LF || byte === CR) return at;
    at++;
  }
}

function plainKind(view: DataView, at: number): LineKind {
  const word = view.getInt32(at);
  // The masks lower the case of the letters alone: CR would otherwise pass for a hyphen.
  switch (word | 0x20202020) {
    case 0x64697361: // disa
      return (view.getInt32(at + 4) | 0x20202020) === 0x6c6c6f77 && // llow
        view.getUint8(at + 8) === COLON
        ? DISALLOW
        : OTHER;
    case 0x75736572: // user
      return (view.getInt32(at + 4) | 0x00202020) === 0x2d616765 && // -age
        (view.getInt32(at + 7) | 0x20202000) === 0x656e743a // ent:
        ? AGENT
        : OTHER;
    case 0x616c6c6f: // allo
      return (view.getUint16(at + 4) | (LOWER_CASE << 8)) === 0x773a ? ALLOW : OTHER; // w:
    default: {
      const first = word >>> 24;
      return first === LF || first === CR || first === HASH ? BLANK : OTHER;
    }
  }
}
