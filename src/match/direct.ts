import { STAR } from '../syntax/ascii.ts';
import { plainValueStart } from '../syntax/line.ts';
import { startOf } from '../syntax/scan.ts';
import type { Groups, Selection } from './groups.ts';
import { markPath, mayHold, slotOfPair } from './pair-filter.ts';
import { isVerbatim, matches } from './pattern.ts';
import { byPrecedence, type Rule } from './rule.ts';

/** Trying rules in turn takes time in proportion to the path, so long ones go to the index. */
export const MAX_DIRECT_PATH = 256;

const isLiteral = isVerbatim.with(STAR, 0);

/**
 * One verdict straight from the file, which costs far less than building an index. Most rules are
 * dismissed by their first few bytes; only the rest are read and matched.
 */
export function isAllowedDirectly(groups: Groups, selection: Selection, path: string): boolean {
  const { source, dialect } = groups;
  const { bytes, lines } = source;
  // Google lets `Allow: /a/index.html` also allow `/a/`, so Allow lines cannot be skipped.
  const mustReadAllows = dialect.indexPageAllowsFolder && path.endsWith('/');
  let mark = 0;

  const cannotMatch = (line: number, allow: boolean): boolean => {
    let at = plainValueStart(bytes, lines[line]!);
    if (at < 0 || (allow && mustReadAllows)) return false;
    const end = Math.min(startOf(lines[line + 1]!), at + MAX_DIRECT_PATH);
    for (let i = 0; at < end && isLiteral[bytes[at]!] === 1; i++, at++) {
      if (i === path.length || bytes[at] !== path.charCodeAt(i)) return true;
    }
    if (at >= end || bytes[at] !== STAR) return false;
    mark ||= markPath(path, 0);
    for (let previous = 0; at < end; at++) {
      const byte = bytes[at]!;
      if (byte !== STAR && isLiteral[byte] === 0) break;
      if (byte !== STAR && !mayHold(mark, slotOfPair(previous, byte))) return true;
      previous = byte === STAR ? 0 : byte;
    }
    return false;
  };

  let winner: Rule | undefined;
  for (const rule of groups.rulesOf(groups.groupsOf(selection.agents), cannotMatch)) {
    if ((!winner || byPrecedence(rule, winner) < 0) && matches(rule.pattern, path)) winner = rule;
  }
  return winner?.allow ?? true;
}
