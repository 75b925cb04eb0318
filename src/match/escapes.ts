import { PERCENT } from '../syntax/ascii.ts';
import { textOf, utf8Encoder } from '../syntax/text.ts';

/** One way to spell a path or a pattern: 1 for each byte that is written as itself, and not as `%XX`. */
export interface Spelling {
  /** For a byte that stands as itself. */
  readonly raw: Uint8Array;
  /** For a byte that stands as `%XX`. */
  readonly escaped: Uint8Array;
}

function spelling(keepRaw: RegExp, decode?: RegExp): Spelling {
  return { raw: asciiTable(keepRaw), escaped: decode ? asciiTable(decode) : new Uint8Array(256) };
}

/** For every byte, 1 if it is an ASCII character that the expression matches. */
export function asciiTable(characters: Pick<RegExp, 'test'>): Uint8Array {
  const table = new Uint8Array(256);
  for (let byte = 0; byte < 128; byte++) table[byte] = +characters.test(String.fromCharCode(byte));
  return table;
}

const UNRESERVED = /[\w.~-]/;

/** The URL Standard's sets, written out because runtimes differ on `^` and `|`. */
export const SENT_PATH = spelling(/(?!["<>^`{}])[!-~]/);
export const SENT_QUERY = spelling(/(?!["'<>])[!-~]/);

/** Google's: only non-ASCII is escaped, and nothing is decoded. */
export const VERBATIM_PATTERN = spelling(/./s);

/** RFC 9309 §2.2.2: one form for all spellings. Only a pattern's `*` stays special. */
export const UNIFIED_PATTERN = spelling(/(?!["$'<>\\^`{|}])[!-~]/, UNRESERVED);
export const UNIFIED_PATH = spelling(/(?!["$'*<>\\^`{|}])[!-~]/, UNRESERVED);

/** The most that one byte becomes. */
export const ESCAPE_LENGTH = 3;

/**
 * Writes to `output` from `offset` on, and gives the offset after. Hex digits come out in upper
 * case, an escape is decoded at most once, and a lone `%` stays.
 */
export function spellInto(
  output: Uint8Array,
  offset: number,
  bytes: Uint8Array,
  start: number,
  end: number,
  { raw, escaped }: Spelling,
): number {
  let next = offset;
  for (let at = start; at < end; at++) {
    let byte = bytes[at]!;
    let isRaw = raw[byte];
    if (byte === PERCENT && at + 2 < end) {
      const decoded = (hexValue(bytes[at + 1]!) << 4) | hexValue(bytes[at + 2]!);
      if (decoded >= 0) {
        byte = decoded;
        isRaw = escaped[byte];
        at += 2;
      }
    }
    if (isRaw === 1) {
      output[next++] = byte;
    } else {
      output[next++] = PERCENT;
      output[next++] = hexDigit(byte >> 4);
      output[next++] = hexDigit(byte & 15);
    }
  }
  return next;
}

/** Whether the `%` at `at` starts an escape that is written just as it stands. */
export function isKeptEscape(bytes: Uint8Array, at: number, { escaped }: Spelling): boolean {
  const high = hexValue(bytes[at + 1]!);
  const low = hexValue(bytes[at + 2]!);
  const isUpperCase = hexDigit(high) === bytes[at + 1] && hexDigit(low) === bytes[at + 2];
  return (high | low) >= 0 && isUpperCase && escaped[(high << 4) | low] === 0;
}

// Most texts fit, which spares allocating arrays for each.
const shortText = new Uint8Array(3 * 1024);
const shortSpelling = new Uint8Array(shortText.length * ESCAPE_LENGTH);

/** What `write` makes of a text's UTF-8 bytes. It gives the length of its output. */
export function respelt(
  text: string,
  write: (output: Uint8Array, bytes: Uint8Array, length: number) => number,
): string {
  const isShort = text.length * 3 <= shortText.length;
  const bytes = isShort ? shortText : utf8Encoder.encode(text);
  const length = isShort ? utf8Encoder.encodeInto(text, bytes).written : bytes.length;
  const output = isShort ? shortSpelling : new Uint8Array(length * ESCAPE_LENGTH);
  return textOf(output, 0, write(output, bytes, length));
}

export const spellText = (text: string, how: Spelling): string =>
  respelt(text, (output, bytes, length) => spellInto(output, 0, bytes, 0, length, how));

export function spell(bytes: Uint8Array, start: number, end: number, how: Spelling): string {
  const output = new Uint8Array((end - start) * ESCAPE_LENGTH);
  return textOf(output, 0, spellInto(output, 0, bytes, start, end, how));
}

/** Negative for a byte that is not a hex digit. */
function hexValue(byte: number): number {
  if (byte >= 0x30 && byte <= 0x39) return byte - 0x30;
  const letter = (byte | 0x20) - 0x61;
  return letter >= 0 && letter < 6 ? letter + 10 : -1;
}

const hexDigit = (value: number) => (value < 10 ? 0x30 + value : 0x41 + value - 10);
