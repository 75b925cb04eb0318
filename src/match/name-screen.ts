import { COMMA, LF, LOWER_CASE, SPACE, STAR } from '../syntax/ascii.ts';
import { endsLine, plainValueStart } from '../syntax/line.ts';
import type { PackedLine } from '../syntax/scan.ts';

/**
 * Whether a User-agent line holds a lower-case name; `undefined` if only reading it can tell. Unless
 * it is a list, its names are starts of its value, so the first letter mostly does.
 */
export function screenName(octets: Uint8Array, line: PackedLine, name: string, mayBeList: boolean) {
  const start = plainValueStart(octets, line);
  if (start < 0 || octets[start]! <= SPACE) return undefined;
  for (let at = start; mayBeList && !endsLine(octets[at]); at++) {
    if (octets[at] === COMMA) return undefined;
  }
  for (let i = 0; i < name.length; i++) {
    const octet = octets[start + i] ?? LF;
    if (octet > 0x7e) return undefined;
    if ((octet | LOWER_CASE) !== (name.charCodeAt(i) | LOWER_CASE)) return false;
  }
  const next = octets[start + name.length];
  if (name === '*' && octets[start] === STAR && endsLine(next)) return true;
  // A name never ends before a hyphen, so `Googlebot-Image` does not hold `Googlebot`.
  return next === 0x2d ? false : undefined;
}
