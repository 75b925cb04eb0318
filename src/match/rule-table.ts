import { CR } from '../syntax/ascii.ts';
import { textOf } from '../syntax/text.ts';
import { printPattern } from './pattern.ts';
import type { Rule } from './rule.ts';

/*
 * A table holds rules in one block of memory, since making an object and a string for each would
 * cost more than all the verdicts of a usual visit. A rule's row is six 32-bit cells, then the bytes
 * of its pattern and a `STOP`. If the file spells the pattern otherwise, that spelling and another
 * `STOP` follow. A rule is known by the position of its first cell.
 */

/** Four times the one-based line, plus the two flags below. The line is 0 for a dialect's own rule. */
export const LINE = 0;
export const HAS_SPELLING = 1;
/** No URL can match the rule. */
export const IS_MISFIT = 2;
/** Twice the priority, plus 1 for Allow. So the greater wins, and of equals the earlier row. */
export const STRENGTH = 1;
// The other cells belong to the trie. trie.ts says what they hold.
export const NEXT = 2;
export const FORK = 3;
export const FORKS = 4;
export const BELOW = 5;
const CELLS = 6;

/** No line or path can hold it. */
export const STOP = CR;

/** Where a rule's pattern starts, in bytes. */
export const patternStart = (rule: number): number => (rule + CELLS) << 2;
/** The rule after the one whose last `STOP` is this byte. */
export const ruleAfter = (stop: number): number => (stop >> 2) + 1;

// Every table starts with the same two rows.
/** Decides the paths that no rule matches, and allows them. Also ends every list of rules. */
export const NONE = 0;
/** It is there in any dialect, so that those with and without it can share a table. */
export const ROBOTS_TXT = 7;
export const FIRST_RULE = 17;

export class RuleTable {
  // Two views of the same memory.
  declare cells: Int32Array;
  declare bytes: Uint8Array;
  /** The cell after the last row. */
  declare end: number;

  constructor(cells: Int32Array, bytes: Uint8Array, end: number) {
    this.cells = cells;
    this.bytes = bytes;
    this.end = end;
  }

  allows(rule: number): boolean {
    return (this.cells[rule + STRENGTH]! & 1) === 1;
  }

  beats(rule: number, other: number): boolean {
    const strength = this.cells[rule + STRENGTH]!;
    const othersStrength = this.cells[other + STRENGTH]!;
    return strength > othersStrength || (strength === othersStrength && rule < other);
  }

  lineOf(rule: number): number {
    return this.cells[rule + LINE]! >> 2;
  }

  isMisfit(rule: number): boolean {
    return (this.cells[rule + LINE]! & IS_MISFIT) !== 0;
  }

  patternOf(rule: number): string {
    return this.#textAt(patternStart(rule));
  }

  /** The value in the file, where that is not just the pattern. */
  spellingOf(rule: number): string | undefined {
    if (!this.hasSpelling(rule)) return undefined;
    const spelling = this.#textAt(this.#stopAfter(patternStart(rule)) + 1);
    // For bytes that are not UTF-8, `%E9` says more than a replacement character.
    return spelling.includes('\ufffd') ? undefined : spelling;
  }

  /** The pattern as the file has it. */
  writtenOf(rule: number): string {
    return this.spellingOf(rule) ?? printPattern(this.patternOf(rule));
  }

  ruleOf(rule: number): Rule {
    return {
      pattern: this.patternOf(rule),
      priority: this.cells[rule + STRENGTH]! >> 1,
      allow: this.allows(rule),
      line: this.lineOf(rule),
      written: this.spellingOf(rule),
    };
  }

  /** The rules that were written to the table, in that order. */
  rows(): number[] {
    const rules: number[] = [];
    for (let rule = FIRST_RULE; rule < this.end; ) {
      rules.push(rule);
      const stop = this.#stopAfter(patternStart(rule));
      rule = ruleAfter(this.hasSpelling(rule) ? this.#stopAfter(stop + 1) : stop);
    }
    return rules;
  }

  hasSpelling(rule: number): boolean {
    return (this.cells[rule + LINE]! & HAS_SPELLING) !== 0;
  }

  #textAt(start: number): string {
    return textOf(this.bytes, start, this.#stopAfter(start));
  }

  #stopAfter(start: number): number {
    const { bytes } = this;
    let at = start;
    while (bytes[at] !== STOP) at++;
    return at;
  }
}
