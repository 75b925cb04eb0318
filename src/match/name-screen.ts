import { COMMA, HYPHEN, LOWER_CASE, SPACE, STAR } from '../syntax/ascii.ts';
import { endsLine, endsValue, plainValueStart, UNCUT_LINE_BYTES } from '../syntax/line.ts';
import { type PackedLine, startOf } from '../syntax/scan.ts';
import type { Source } from '../syntax/source.ts';

/** Whether any of these lines could be a list of names. */
export function hasComma({ text, bytes, lines }: Source, agentLines: readonly number[]): boolean {
  if (!text.includes(',')) return false;
  return agentLines.some((line) => hasCommaFrom(bytes, startOf(lines[line]!)));
}

function hasCommaFrom(bytes: Uint8Array, start: number): boolean {
  for (let at = start; !endsLine(bytes[at]); at++) if (bytes[at] === COMMA) return true;
  return false;
}

/**
 * Whether a User-agent line holds a lower-case name; `undefined` if only reading it can tell. Unless
 * it is a list, its names are starts of its value, so the first letter mostly does.
 */
export function screenName(bytes: Uint8Array, line: PackedLine, name: string, mayBeList: boolean) {
  const start = plainValueStart(bytes, line);
  if (start < 0 || bytes[start]! <= SPACE) return undefined;
  if (mayBeList && hasCommaFrom(bytes, start)) return undefined;
  let isAllLetters = name.length > 0;
  for (let i = 0; i < name.length; i++) {
    const byte = bytes[start + i]!;
    const code = name.charCodeAt(i);
    if (byte > 0x7e) return undefined;
    if ((byte | LOWER_CASE) !== (code | LOWER_CASE)) return false;
    isAllLetters &&= (code >= 0x61 && code <= 0x7a) || (code === HYPHEN && byte === HYPHEN);
  }
  const end = start + name.length;
  // Every dialect takes such a value as it stands.
  const isWholeValue = isAllLetters || (name === '*' && bytes[start] === STAR);
  if (isWholeValue && name.length < UNCUT_LINE_BYTES && endsValue(bytes, end)) return true;
  // A name never ends before a hyphen, so `Googlebot-Image` does not hold `Googlebot`.
  return bytes[end] === HYPHEN ? false : undefined;
}
