import type { Dialect } from '../crawlers/dialects.ts';
import { DOLLAR, LF } from '../syntax/ascii.ts';
import { endsLine, kindOfLine, plainValueStart, readLine } from '../syntax/line.ts';
import { ALLOW, DISALLOW, startOf } from '../syntax/scan.ts';
import type { Source } from '../syntax/source.ts';
import { textOf } from '../syntax/text.ts';
import { END, isVerbatim, patternOf, printPattern } from './pattern.ts';

/** What every dialect reduces a file to. Its quirks become further rules, or priorities. */
export interface Rule {
  /** Normalised; see `patternOf`. */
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
  return { pattern, priority: priorityOf(pattern, line, dialect), allow, line, written };
}

function priorityOf(pattern: string, line: number, dialect: Dialect): number {
  if (dialect.priority === 'length') return pattern.length;
  return dialect.priority === 'file-order' ? -line : pattern.replace(/[*\n]/g, '').length;
}

const FOLDER_OF_INDEX_PAGE = /^.*\/(?=index\.htm[^/]*$)/;

/** Appends what the Allow or Disallow line with this zero-based index means in the dialect. */
export function appendRules(
  rules: Rule[],
  source: Source,
  index: number,
  allow: boolean,
  dialect: Dialect,
): void {
  const line = index + 1;
  let pattern = plainPattern(source, index, dialect);
  let written: string | undefined;
  if (pattern === undefined) {
    const { valueStart, valueEnd } = readLine(source, index, dialect)!;
    pattern = patternOf(source.bytes, valueStart, valueEnd, dialect);
    written = pattern && spellingInFile(pattern, source.bytes, valueStart, valueEnd);
  }
  if (pattern === '') {
    if (!allow && dialect.emptyDisallowAllows) rules.push(makeRule('/', true, line, '', dialect));
    return;
  }
  rules.push(makeRule(pattern, allow, line, written, dialect));

  const folder = allow && dialect.indexPageAllowsFolder && FOLDER_OF_INDEX_PAGE.exec(pattern)?.[0];
  if (folder) {
    rules.push(makeRule(folder + END, true, line, written ?? printPattern(pattern), dialect));
  }
}

/** What the dialect makes of these one-based lines, whichever groups they are in. */
export function rulesOnLines(source: Source, lines: readonly number[], dialect: Dialect): Rule[] {
  const rules: Rule[] = [];
  for (const line of lines) {
    const kind = kindOfLine(source, line - 1, dialect);
    if (kind !== ALLOW && kind !== DISALLOW) continue;
    appendRules(rules, source, line - 1, kind === ALLOW, dialect);
  }
  return rules;
}

/** The value of a line that holds nothing else, if it is its own pattern, as nearly all are. */
function plainPattern({ bytes, lines, ascii }: Source, index: number, dialect: Dialect) {
  const start = plainValueStart(bytes, lines[index]!);
  if (start < 0 || ascii === undefined) return undefined;
  let end = start;
  while (isVerbatim[bytes[end] ?? LF] === 1) end++;
  const isAnchored = bytes[end] === DOLLAR;
  const lineEnd = isAnchored ? end + 1 : end;
  if (!endsLine(bytes[lineEnd]) || lineEnd - startOf(lines[index]!) > dialect.maxLineBytes) {
    return undefined;
  }
  return isAnchored ? ascii.slice(start, end) + END : ascii.slice(start, end);
}

function spellingInFile(pattern: string, bytes: Uint8Array, start: number, end: number) {
  // Respelling changes the length, unless it changes only the case of an escape.
  if (pattern.length === end - start && !pattern.includes('%')) return undefined;
  const value = textOf(bytes, start, end);
  // For bytes that are not UTF-8, `%E9` says more than a replacement character.
  return value === printPattern(pattern) || value.includes('\ufffd') ? undefined : value;
}

/** An Allow or Disallow line, with its value as written. */
export interface RuleLine {
  readonly type: 'allow' | 'disallow';
  readonly pattern: string;
  readonly line: number;
}
