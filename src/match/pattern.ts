import type { Dialect } from '../crawlers/dialects.ts';
import { DOLLAR, HASH, PERCENT, STAR } from '../syntax/ascii.ts';
import { utf8Encoder } from '../syntax/text.ts';
import { spell, UNIFIED_PATTERN, VERBATIM_PATTERN } from './escapes.ts';

/**
 * Stands for a final `$` in a normalised pattern. No line or path can hold a line feed, so the
 * anchor is just one more character, which matches only where the path ends.
 */
export const END = '\n';
export const END_CODE = 0x0a;

/** 1 for the bytes that no dialect respells in a rule, and that cannot end its value. */
export const isVerbatim = Uint8Array.from(UNIFIED_PATTERN.raw, (spelt, byte) =>
  Number(spelt.length === 1 && byte !== PERCENT && byte !== HASH),
);

/** A rule's value in the form that is compared with paths. */
export function patternOf(bytes: Uint8Array, start: number, end: number, dialect: Dialect) {
  const how = dialect.unifiesEscapes ? UNIFIED_PATTERN : VERBATIM_PATTERN;
  return end > start && bytes[end - 1] === DOLLAR
    ? spell(bytes, start, end - 1, how) + END
    : spell(bytes, start, end, how);
}

export function patternOfText(text: string, dialect: Dialect): string {
  const bytes = utf8Encoder.encode(text);
  return patternOf(bytes, 0, bytes.length, dialect);
}

/** A normalised pattern as it would stand in a file. */
export const printPattern = (pattern: string): string =>
  pattern.at(-1) === END ? `${pattern.slice(0, -1)}$` : pattern;

/** Whether no URL can match: paths start with `/`, and never hold these characters raw. */
export function isMisfit(pattern: string): boolean {
  return !/^[/*][\n!#-;=?-~]*$/.test(pattern);
}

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

export function matches(pattern: string, path: string): boolean {
  for (let at = 0; at < pattern.length; at++) {
    const code = pattern.charCodeAt(at);
    if (code === STAR) return tailMatches(pattern, at, pattern.length, path, at);
    if (code !== (at < path.length ? path.charCodeAt(at) : END_CODE)) return false;
  }
  return true;
}

/**
 * Whether the part of `patterns` from the wildcard at `star` up to `end` matches `url` from `from`
 * on. Taking each literal's leftmost place is enough, so nothing is ever tried twice.
 */
export function tailMatches(
  patterns: string,
  star: number,
  end: number,
  url: string,
  from: number,
) {
  let next = from;
  for (let start = star + 1; start < end; ) {
    let stop = start;
    while (stop < end && patterns.charCodeAt(stop) !== STAR) stop++;
    if (patterns.charCodeAt(stop - 1) === END_CODE) {
      const suffix = patterns.slice(start, stop - 1);
      return url.length - suffix.length >= next && url.endsWith(suffix);
    }
    const found = url.indexOf(patterns.slice(start, stop), next);
    if (found < 0) return false;
    next = found + stop - start;
    start = stop + 1;
  }
  return true;
}
