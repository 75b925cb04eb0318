import { PERCENT } from '../syntax/ascii.ts';
import { utf8Encoder } from '../syntax/text.ts';

/** One way to spell a path or a pattern, as what to write for each byte. */
export interface Spelling {
  /** For a byte that stands as itself. */
  readonly raw: readonly string[];
  /** For a byte that stands as `%XX`. */
  readonly escaped: readonly string[];
}

const characters = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));
const escapes = characters.map((_, byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`);

function spelling(keepRaw: RegExp, decode?: RegExp): Spelling {
  const table = (plain: RegExp) =>
    characters.map((c, byte) => (plain.test(c) ? c : escapes[byte]!));
  return { raw: table(keepRaw), escaped: decode ? table(decode) : escapes };
}

const UNRESERVED = /[\w.~-]/;

/** The URL Standard's sets, written out because runtimes differ on `^` and `|`. */
export const SENT_PATH = spelling(/(?!["<>^`{}])[!-~]/);
export const SENT_QUERY = spelling(/(?!["'<>])[!-~]/);

/** Google's: only non-ASCII is escaped, and nothing is decoded. */
export const VERBATIM_PATTERN = spelling(/[^\x80-\xff]/);

/** RFC 9309 §2.2.2: one form for all spellings. Only a pattern's `*` stays special. */
export const UNIFIED_PATTERN = spelling(/(?!["$'<>\\^`{|}])[!-~]/, UNRESERVED);
export const UNIFIED_PATH = spelling(/(?!["$'*<>\\^`{|}])[!-~]/, UNRESERVED);

/** Hex digits come out in upper case, an escape is decoded at most once, and a lone `%` stays. */
export function spell(bytes: Uint8Array, start: number, end: number, how: Spelling): string {
  let text = '';
  for (let at = start; at < end; at++) {
    const byte = bytes[at]!;
    const escaped =
      byte === PERCENT && at + 2 < end
        ? (hexValue(bytes[at + 1]!) << 4) | hexValue(bytes[at + 2]!)
        : -1;
    if (escaped < 0) {
      text += how.raw[byte];
    } else {
      text += how.escaped[escaped];
      at += 2;
    }
  }
  return text;
}

// Most texts fit, which spares allocating an array for each.
const shortText = new Uint8Array(3 * 1024);

export function spellText(text: string, how: Spelling): string {
  if (text.length * 3 <= shortText.length) {
    return spell(shortText, 0, utf8Encoder.encodeInto(text, shortText).written, how);
  }
  const bytes = utf8Encoder.encode(text);
  return spell(bytes, 0, bytes.length, how);
}

/** Negative for a byte that is not a hex digit. */
function hexValue(byte: number): number {
  if (byte >= 0x30 && byte <= 0x39) return byte - 0x30;
  const letter = (byte | 0x20) - 0x61;
  return letter >= 0 && letter < 6 ? letter + 10 : -1;
}
