import type { Dialect } from '../crawlers/dialects.ts';
import { END } from './pattern.ts';

/** What every dialect reduces a file to. Its quirks become further rules, or priorities. */
export interface Rule {
  /** Normalised; see `patternOfText`. */
  readonly pattern: string;
  readonly priority: number;
  readonly allow: boolean;
  /** One-based; 0 for a rule that the dialect adds by itself. */
  readonly line: number;
  /** The value in the file, where that is not just the pattern. */
  readonly written: string | undefined;
}

/** Sorts the winner first: highest priority, then Allow (RFC 9309 §2.2.2), then earliest line. */
export function byPrecedence(a: Rule, b: Rule): number {
  return b.priority - a.priority || +b.allow - +a.allow || a.line - b.line;
}

/** RFC 9309 §2.2.2: the file itself is always allowed. */
export const ROBOTS_TXT_RULE: Rule = {
  pattern: `/robots.txt${END}`,
  priority: 2 ** 29,
  allow: true,
  line: 0,
  written: undefined,
};

export function makeRule(
  pattern: string,
  allow: boolean,
  line: number,
  written: string | undefined,
  dialect: Dialect,
): Rule {
  const specials = pattern.split('*').length - 1 + +pattern.endsWith(END);
  const priority = priorityOf(pattern.length, specials, line, dialect);
  return { pattern, priority, allow, line, written };
}

/** `specials` counts the pattern's wildcards and its anchor. */
export function priorityOf(length: number, specials: number, line: number, dialect: Dialect) {
  if (dialect.priority === 'length') return length;
  return dialect.priority === 'file-order' ? -line : length - specials;
}

/** An Allow or Disallow line, with its value as written. */
export interface RuleLine {
  readonly type: 'allow' | 'disallow';
  readonly pattern: string;
  readonly line: number;
}
