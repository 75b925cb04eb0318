import { detached } from '../common/detached.ts';
import { markPath, mayHold } from './pair-filter.ts';
import { END_CODE, printPattern, tailMatches } from './pattern.ts';
import { byPrecedence, type Rule, type RuleLine } from './rule.ts';
import { Sweep } from './sweep.ts';
import {
  DEPTH,
  EDGE_SIZE,
  EDGES,
  FIRST_TAIL,
  HEAD_LENGTH,
  RULE,
  TAIL_COUNT,
  TAIL_SIZE,
  TAILS,
  TAILS_ABOVE,
  TEXT,
} from './trie.ts';
import { buildCells } from './trie-builder.ts';

// Past either bound, one sweep costs less than trying tails in turn. Real files stay below both.
const MAX_TAILS_OF_NODE = 512;
const MAX_TAIL_STEPS = 1 << 19;

/**
 * Finds the deciding rule among many. Rules are known by rank: 0 beats all others, and `size`
 * stands for "no rule", which allows.
 */
export class RuleIndex {
  readonly size: number;
  /** All patterns in order of rank, each followed by `*`. It is a copy, so it frees the file. */
  private readonly text: string;
  /** Laid out as trie.ts says. */
  private readonly cells: Uint16Array | Uint32Array;
  /** The few rules that the file spells differently from their pattern. */
  private readonly spellings: Map<number, string> | undefined;
  private readonly hasAllowTail: boolean;
  private sweep: Sweep | undefined;

  constructor(rules: readonly Rule[]) {
    const ranked = rules.toSorted(byPrecedence);
    this.size = ranked.length;
    this.text = ranked
      .map((rule) => rule.pattern)
      .concat('')
      .join('*');
    this.cells = buildCells(ranked, this.text);
    this.hasAllowTail = ranked.some(({ allow, pattern }) => allow && /\*[^*]/.test(pattern));
    for (let rank = 0; rank < ranked.length; rank++) {
      const { written } = ranked[rank]!;
      if (written === undefined) continue;
      this.spellings ??= new Map();
      this.spellings.set(rank, detached(written));
    }
  }

  allows(rank: number): boolean {
    return (this.cells[rank * 2 + 1]! & 1) === 1;
  }

  /** 0 for "no rule", and for a rule that the dialect adds by itself. */
  lineOf(rank: number): number {
    return this.cells[rank * 2 + 1]! >>> 1;
  }

  patternOf(rank: number): string {
    return this.text.slice(this.cells[rank * 2], this.cells[rank * 2 + 2]! - 1);
  }

  /** The pattern as the file has it. */
  writtenOf(rank: number): string {
    return this.spellings?.get(rank) ?? printPattern(this.patternOf(rank));
  }

  ruleLineOf(rank: number): RuleLine {
    const type = this.allows(rank) ? 'allow' : 'disallow';
    return { type, pattern: this.writtenOf(rank), line: this.lineOf(rank) };
  }

  /** The rank of the rule that decides the normalised path from `start` to the end of `url`. */
  winner(url: string, start: number): number {
    return this.search(url, start, true);
  }

  /** Whether the winner allows. Quicker than finding it, where any rule that could win agrees. */
  isAllowed(url: string, start: number): boolean {
    return this.allows(this.search(url, start, this.hasAllowTail));
  }

  private search(url: string, start: number, triesTailsWhenBlocked: boolean): number {
    const { cells, text } = this;
    const length = url.length - start;
    let best = this.size;
    let node = best * 2 + 2;
    let lastWithTails = 0;
    walk: for (let depth = 0; ; depth++) {
      const label = cells[node + TEXT]!;
      for (const end = cells[node + DEPTH]!; depth < end; depth++) {
        const code = depth < length ? url.charCodeAt(start + depth) : END_CODE;
        if (code !== text.charCodeAt(label + depth)) break walk;
      }
      best = cells[node + RULE]!;
      lastWithTails = cells[node + TAILS]!;

      const code = depth < length ? url.charCodeAt(start + depth) : END_CODE;
      let edge = node + EDGES;
      while (cells[edge]! < code) edge += EDGE_SIZE;
      if (cells[edge] !== code) break;
      node = cells[edge + 1]!;
    }
    if (lastWithTails === 0 || !(triesTailsWhenBlocked || this.allows(best))) return best;
    return this.searchTails(url, start, lastWithTails, best);
  }

  /** The best rank below `bound` in this block of tails and those above it, or else `bound`. */
  private searchTails(url: string, start: number, lowest: number, bound: number): number {
    const { cells, text } = this;
    let best = bound;
    let stepsLeft = MAX_TAIL_STEPS;
    let mark = 0;
    for (let block = lowest; block !== 0; block = cells[block + TAILS_ABOVE]!) {
      const count = cells[block + TAIL_COUNT]!;
      const first = block + FIRST_TAIL;
      if (cells[first]! > best) continue;
      if (count > MAX_TAILS_OF_NODE) return this.sweepWinner(url.slice(start), best);
      mark ||= markPath(url, start);
      const depth = cells[block + HEAD_LENGTH]!;
      for (let tail = first, end = first + count * TAIL_SIZE; tail < end; tail += TAIL_SIZE) {
        if (!mayHold(mark, cells[tail + 1]!, cells[tail + 2]!)) continue;
        const rank = cells[tail]!;
        if (rank > best) break;
        const star = cells[rank * 2]! + depth;
        const patternEnd = cells[rank * 2 + 2]! - 1;
        stepsLeft -= (url.length - start) * (patternEnd - star);
        if (stepsLeft < 0) return this.sweepWinner(url.slice(start), best);
        if (tailMatches(text, star, patternEnd, url, start + depth)) best = rank;
      }
    }
    return best;
  }

  private sweepWinner(path: string, bound: number): number {
    this.sweep ??= new Sweep(Array.from({ length: this.size }, (_, rank) => this.patternOf(rank)));
    return this.sweep.winner(path, bound);
  }
}
