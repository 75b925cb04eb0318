import { END, headOf, literalsOf } from './pattern.ts';

interface Literal {
  readonly text: string;
  /** The patterns that need this literal first, shortest head first. */
  readonly starters: Seeker[];
  /** The next shorter literal that this one ends with. */
  suffix: Literal | undefined;
  // The rest belongs to the sweep with this serial number.
  serial: number;
  started: number;
  waiting: Seeker[];
  served: number;
}

interface Seeker {
  readonly rank: number;
  readonly head: string;
  readonly literals: readonly Literal[];
  /** Which literal it waits for, and the first offset at which that may start. */
  step: number;
  from: number;
}

/**
 * Tries all wildcard patterns in one pass over a path, for when there are too many to try in turn.
 * An Aho–Corasick automaton reports where each literal ends, and each pattern queues for its next
 * literal. So the work is the path plus the patterns, and not their product.
 */
export class Sweep {
  // State 0 is the start. An edge's key is its state times 256 plus its character.
  readonly #edges = new Map<number, number>();
  readonly #fallbacks = [0];
  readonly #longestLiteral: (Literal | undefined)[] = [undefined];
  #serial = 0;

  /** `patterns` are in order of rank. Those without a wildcard are left out. */
  constructor(patterns: readonly string[]) {
    const byText = new Map<string, Literal>();
    const intern = (text: string): Literal => {
      const known = byText.get(text);
      if (known) return known;
      const literal = {
        text,
        starters: [],
        suffix: undefined,
        serial: 0,
        started: 0,
        waiting: [],
        served: 0,
      };
      byText.set(text, literal);
      return literal;
    };
    const seekers = patterns.map((pattern, rank): Seeker => {
      const head = headOf(pattern);
      const literals = literalsOf(pattern, head.length);
      // A tail of wildcards alone waits for the end of the path.
      if (literals.length === 0 && head !== pattern) literals.push(END);
      return { rank, head, literals: literals.map(intern), step: 0, from: 0 };
    });
    seekers.sort((a, b) => a.head.length - b.head.length);
    for (const seeker of seekers) seeker.literals[0]?.starters.push(seeker);
    this.buildAutomaton([...byText.values()]);
  }

  /** The lowest rank that matches, or `bound` if none below it does. */
  winner(path: string, bound: number): number {
    return this.run(path, bound, undefined);
  }

  /** Every rank that matches. */
  matching(path: string): Set<number> {
    const ranks = new Set<number>();
    this.run(path, Number.POSITIVE_INFINITY, ranks);
    return ranks;
  }

  /** A match is added to `all` if that is given, and otherwise rules out the ranks after it. */
  private run(path: string, bound: number, all: Set<number> | undefined): number {
    const serial = ++this.#serial;
    const text = path + END;
    let best = bound;

    const fresh = (literal: Literal): Literal => {
      if (literal.serial !== serial) {
        literal.serial = serial;
        literal.started = literal.served = literal.waiting.length = 0;
      }
      return literal;
    };
    const advance = (seeker: Seeker, step: number, from: number) => {
      if (seeker.rank >= best) return;
      const next = seeker.literals[step];
      if (next) fresh(next).waiting.push(seeker);
      else if (all) all.add(seeker.rank);
      else best = seeker.rank;
      seeker.step = step;
      seeker.from = from;
    };

    let state = 0;
    for (let end = 1; end <= text.length; end++) {
      state = this.#follow(state, text.charCodeAt(end - 1));
      for (let literal = this.#longestLiteral[state]; literal; literal = literal.suffix) {
        const { starters, waiting } = fresh(literal);
        const start = end - literal.text.length;
        while (
          literal.started < starters.length &&
          starters[literal.started]!.head.length <= start
        ) {
          const seeker = starters[literal.started++]!;
          if (path.startsWith(seeker.head)) advance(seeker, 1, end);
        }
        // Seekers join a queue in order of offset, so the first that must wait ends the round.
        while (literal.served < waiting.length && waiting[literal.served]!.from <= start) {
          const seeker = waiting[literal.served++]!;
          advance(seeker, seeker.step + 1, end);
        }
      }
    }
    return best;
  }

  #follow(from: number, code: number): number {
    for (let state = from; ; state = this.#fallbacks[state]!) {
      const next = this.#edges.get(state * 256 + code);
      if (next !== undefined || state === 0) return next ?? 0;
    }
  }

  /** Goes one depth at a time, since a state's fallback is always shallower than the state. */
  private buildAutomaton(literals: Literal[]): void {
    // Shortest first, so that the finished ones are always at the front.
    literals.sort((a, b) => a.text.length - b.text.length);
    const states = literals.map(() => 0);
    for (let depth = 0, unfinished = 0; unfinished < literals.length; depth++) {
      for (let i = unfinished; i < literals.length; i++) {
        const literal = literals[i]!;
        const state = this.#childOf(states[i]!, literal.text.charCodeAt(depth));
        states[i] = state;
        if (literal.text.length > depth + 1) continue;
        literal.suffix = this.#longestLiteral[state];
        this.#longestLiteral[state] = literal;
        unfinished++;
      }
    }
  }

  #childOf(parent: number, code: number): number {
    const known = this.#edges.get(parent * 256 + code);
    if (known !== undefined) return known;
    const fallback = parent === 0 ? 0 : this.#follow(this.#fallbacks[parent]!, code);
    const state = this.#fallbacks.push(fallback) - 1;
    this.#longestLiteral.push(this.#longestLiteral[fallback]);
    this.#edges.set(parent * 256 + code, state);
    return state;
  }
}
