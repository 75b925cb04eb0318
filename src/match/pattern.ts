import type { Dialect } from '../crawlers/dialects.ts';
import { DOLLAR, STAR } from '../syntax/ascii.ts';
import { asciiTable, respelt, spellInto, UNIFIED_PATTERN, VERBATIM_PATTERN } from './escapes.ts';

/**
 * Stands for a final `$` in a normalised pattern. No line or path can hold a line feed, so the
 * anchor is just one more character, which matches only where the path ends.
 */
export const END = '\n';
export const END_CODE = 0x0a;

/** Writes a rule's value in the form that is compared with paths, and gives the offset after it. */
export function writePattern(
  output: Uint8Array,
  offset: number,
  bytes: Uint8Array,
  start: number,
  end: number,
  dialect: Dialect,
): number {
  const how = dialect.unifiesEscapes ? UNIFIED_PATTERN : VERBATIM_PATTERN;
  const isAnchored = end > start && bytes[end - 1] === DOLLAR;
  let next = spellInto(output, offset, bytes, start, isAnchored ? end - 1 : end, how);
  if (isAnchored) output[next++] = END_CODE;
  return next;
}

/** A rule's value in the form that is compared with paths. */
export function patternOfText(text: string, dialect: Dialect): string {
  return respelt(text, (output, bytes, length) =>
    writePattern(output, 0, bytes, 0, length, dialect),
  );
}

/** A normalised pattern as it would stand in a file. */
export const printPattern = (pattern: string): string =>
  pattern.charCodeAt(pattern.length - 1) === END_CODE ? `${pattern.slice(0, -1)}$` : pattern;

/** Paths start with `/`, and never hold some characters raw. */
const FITTING = /^[/*][\n!#-;=?-~]*$/;

/** Whether no URL can match. */
export const isMisfit = (pattern: string): boolean => !FITTING.test(pattern);

/** For each byte, 1 if it can follow the first in a pattern that is no misfit. */
export const canStandInPath = asciiTable({ test: (character) => !isMisfit(`/${character}`) });

/** The part before the first wildcard, which must match from the start of the path. */
export function headOf(pattern: string): string {
  const star = pattern.indexOf('*');
  return star < 0 ? pattern : pattern.slice(0, star);
}

/** The stretches between wildcards after the head. With none, the head alone decides. */
export function literalsOf(pattern: string, headLength: number): string[] {
  if (headLength === pattern.length) return [];
  return pattern
    .slice(headLength + 1)
    .split('*')
    .filter((literal) => literal !== '' && literal !== END);
}

/**
 * For a proof that tries one pattern, where compiling it would cost more than the answer. Taking
 * each literal's leftmost place is enough, so nothing is ever tried twice.
 */
export function matches(pattern: string, path: string): boolean {
  let at = 0;
  for (; at < pattern.length && pattern.charCodeAt(at) !== STAR; at++) {
    if (pattern.charCodeAt(at) !== (at < path.length ? path.charCodeAt(at) : END_CODE))
      return false;
  }
  for (let start = at + 1, next = at; start < pattern.length; ) {
    let stop = start;
    while (stop < pattern.length && pattern.charCodeAt(stop) !== STAR) stop++;
    if (pattern.charCodeAt(stop - 1) === END_CODE) {
      const suffix = pattern.slice(start, stop - 1);
      return path.length - suffix.length >= next && path.endsWith(suffix);
    }
    const found = path.indexOf(pattern.slice(start, stop), next);
    if (found < 0) return false;
    next = found + stop - start;
    start = stop + 1;
  }
  return true;
}
