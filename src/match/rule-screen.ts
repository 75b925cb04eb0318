import { STAR } from '../syntax/ascii.ts';
import { holdsPair } from './pair-filter.ts';
import { isVerbatim } from './verbatim.ts';

/** Far below the length at which a dialect cuts a line. */
const MAX_BYTES = 256;

/**
 * Whether the start of a rule's value, as it stands in the file, shows that it cannot match a path.
 * `mark` is the path's in the pair filter.
 */
export function cannotMatch(bytes: Uint8Array, start: number, path: Uint8Array, mark: number) {
  const end = start + MAX_BYTES;
  let at = start;
  for (; at < end && isVerbatim[bytes[at]!] === 1 && bytes[at] !== STAR; at++) {
    if (bytes[at] !== path[at - start]) return true;
  }
  for (let previous = 0; at < end && isVerbatim[bytes[at]!] === 1; at++) {
    const byte = bytes[at]!;
    if (byte !== STAR && !holdsPair(mark, previous, byte)) return true;
    previous = byte === STAR ? 0 : byte;
  }
  return false;
}
