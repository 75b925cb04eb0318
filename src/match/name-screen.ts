import { COMMA, LF, LOWER_CASE, SPACE, STAR } from '../syntax/ascii.ts';
import { endsLine, plainValueStart } from '../syntax/line.ts';
import type { PackedLine } from '../syntax/scan.ts';

/**
 * Whether a User-agent line holds a lower-case name; `undefined` if only reading it can tell. Unless
 * it is a list, its names are starts of its value, so the first letter mostly does.
 */
export function screenName(bytes: Uint8Array, line: PackedLine, name: string, mayBeList: boolean) {
  const start = plainValueStart(bytes, line);
  if (start < 0 || bytes[start]! <= SPACE) return undefined;
  for (let at = start; mayBeList && !endsLine(bytes[at]); at++) {
    if (bytes[at] === COMMA) return undefined;
  }
  for (let i = 0; i < name.length; i++) {
    const byte = bytes[start + i] ?? LF;
    if (byte > 0x7e) return undefined;
    if ((byte | LOWER_CASE) !== (name.charCodeAt(i) | LOWER_CASE)) return false;
  }
  const next = bytes[start + name.length];
  if (name === '*' && bytes[start] === STAR && endsLine(next)) return true;
  // A name never ends before a hyphen, so `Googlebot-Image` does not hold `Googlebot`.
  return next === 0x2d ? false : undefined;
}
