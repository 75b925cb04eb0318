import { STAR } from '../syntax/ascii.ts';
import { utf8Encoder } from '../syntax/text.ts';
import { rarestBigrams } from './pair-filter.ts';
import type { Rule } from './rule.ts';
import { DEPTH, EDGE_SIZE, EDGES, LAST_EDGE, RULE, TAIL_COUNT, TAILS, TEXT } from './trie.ts';

// Its own two cells, a tail in a block of its own, and two nodes with an edge to each.
const MAX_CELLS_OF_RULE = 22;
const RANK_BITS = 22;
const RANK_MASK = (1 << RANK_BITS) - 1;

// Its private names are `#` ones, which a minifier can shorten.
class TrieBuilder {
  readonly #text: Uint8Array;
  /** Ranks. While a node is built, each has its head's next character above it, or 0 at its end. */
  readonly #order: Int32Array;
  readonly #cells: Int32Array;
  #length = 0;

  constructor(maxRules: number, maxCharacters: number) {
    this.#text = new Uint8Array(maxCharacters);
    this.#order = new Int32Array(maxRules);
    this.#cells = new Int32Array((maxRules + 1) * MAX_CELLS_OF_RULE);
  }

  build(ranked: readonly Rule[], patterns: string): Uint16Array | Uint32Array {
    utf8Encoder.encodeInto(patterns, this.#text);
    this.#length = 0;
    let offset = 0;
    let largest = patterns.length;
    for (let rank = 0; rank < ranked.length; rank++) {
      const { pattern, line, allow } = ranked[rank]!;
      this.#order[rank] = rank;
      this.#append(offset, line * 2 + (allow ? 1 : 0));
      offset += pattern.length + 1;
      largest = Math.max(largest, line * 2 + 1);
    }
    this.#append(offset, 1);
    this.#appendNode(0, ranked.length, 0, ranked.length, 0);
    const used = this.#cells.subarray(0, this.#length);
    return Math.max(largest, used.length) > 0xffff ? new Uint32Array(used) : new Uint16Array(used);
  }

  #append(cell: number, next: number): void {
    this.#cells[this.#length++] = cell;
    this.#cells[this.#length++] = next;
  }

  /**
   * The heads from `first` to `end` in `order` share `known` characters, and inherit a rule and a
   * block of tails. Every level needs a longer rule than the last, so no file nests 2,000 deep.
   */
  #appendNode(first: number, end: number, known: number, best: number, above: number) {
    const order = this.#order;
    const cells = this.#cells;
    const node = this.#length;
    const depth = first < end ? this.#sharedLength(first, end, known) : 0;
    cells[node + DEPTH] = depth;
    cells[node + TEXT] = first < end ? this.#offsetAt(first) : 0;
    cells[node + RULE] = best;
    cells[node + TAILS] = above;
    this.#length += EDGES;

    for (let at = first; at < end; at++) {
      const code = this.#text[this.#offsetAt(at) + depth]!;
      order[at] = (code === STAR ? 0 : (code + 1) << RANK_BITS) | (order[at]! & RANK_MASK);
    }
    sortRange(order, first, end);
    for (let at = first, previous = 0; at < end; at++) {
      const key = order[at]! >> RANK_BITS;
      if (key > previous) this.#append(key - 1, 0);
      previous = key;
    }
    cells[this.#length++] = LAST_EDGE;

    let at = first;
    for (; at < end && order[at]! <= RANK_MASK; at++) this.#hang(order[at]!, node, above);
    for (let edge = node + EDGES; at < end; edge += EDGE_SIZE) {
      const branch = at;
      while (at < end && order[at]! >> RANK_BITS === cells[edge]! + 1) at++;
      cells[edge + 1] = this.#length;
      this.#appendNode(branch, at, depth + 1, cells[node + RULE]!, cells[node + TAILS]!);
    }
  }

  /** Gives the node a rule whose head ends there, unless it has a better one that always matches. */
  #hang(rank: number, node: number, tailsAbove: number): void {
    const cells = this.#cells;
    if (rank > cells[node + RULE]!) return;
    const depth = cells[node + DEPTH]!;
    const slots = rarestBigrams(this.#text, cells[rank * 2]! + depth, cells[rank * 2 + 2]! - 1);
    if (!slots) {
      cells[node + RULE] = rank;
      return;
    }
    if (cells[node + TAILS] === tailsAbove) {
      cells[node + TAILS] = this.#length;
      this.#append(tailsAbove, depth);
      cells[this.#length++] = 0;
    }
    cells[cells[node + TAILS]! + TAIL_COUNT]!++;
    cells[this.#length++] = rank;
    this.#append(slots[0], slots[1]);
  }

  #offsetAt(position: number): number {
    return this.#cells[(this.#order[position]! & RANK_MASK) * 2]!;
  }

  #sharedLength(first: number, end: number, known: number): number {
    const label = this.#offsetAt(first);
    for (let depth = known; ; depth++) {
      const code = this.#text[label + depth];
      if (code === STAR) return depth;
      for (let at = first + 1; at < end; at++) {
        if (this.#text[this.#offsetAt(at) + depth] !== code) return depth;
      }
    }
  }
}

function sortRange(numbers: Int32Array, first: number, end: number): void {
  if (end - first > 32) {
    numbers.subarray(first, end).sort();
    return;
  }
  // Most nodes have a few rules, for which calling `sort` takes longer than
  for (let next = first + 1; next < end; next++) {
    const number = numbers[next]!;
    let at = next;
    for (; at > first && numbers[at - 1]! > number; at--) numbers[at] = numbers[at - 1]!;
    numbers[at] = number;
  }
}

// Most files fit, which spares allocating three arrays for each.
const USUAL_RULES = 1024;
const USUAL_CHARACTERS = 32_768;
const usual = new TrieBuilder(USUAL_RULES, USUAL_CHARACTERS);

/** `patterns` are ASCII, and each is followed by `*`, so that every head ends in one. */
export function buildCells(ranked: readonly Rule[], patterns: string): Uint16Array | Uint32Array {
  const fits = ranked.length <= USUAL_RULES && patterns.length <= USUAL_CHARACTERS;
  return (fits ? usual : new TrieBuilder(ranked.length, patterns.length)).build(ranked, patterns);
}
