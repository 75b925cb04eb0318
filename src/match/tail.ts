import { STAR } from '../syntax/ascii.ts';
import type { Path } from './path.ts';
import { END_CODE } from './pattern.ts';
import { STOP } from './rule-table.ts';

/** Whether what follows a head at `start` asks nothing of a path: no more than wildcards. */
export function matchesAnyPath(bytes: Uint8Array, start: number): boolean {
  let at = start;
  while (bytes[at] === STAR) at++;
  return bytes[at] === STOP || (at > start && bytes[at] === END_CODE);
}

/** Past this many steps for one path, a sweep costs less than going on. Real files stay far below. */
const MAX_STEPS = 1 << 17;

/** Tries tails on one path in turn, until that has taken too long. */
class TailTrier {
  #stepsLeft = MAX_STEPS;

  begin(): this {
    this.#stepsLeft = MAX_STEPS;
    return this;
  }

  /** Whether the last answer is void, and all later ones would be. */
  get isSpent(): boolean {
    return this.#stepsLeft < 0;
  }

  /**
   * Whether the tail that starts at the wildcard at `star` matches the path from `from` on. Taking
   * each literal's leftmost place is enough, so a mismatch never goes back past the last wildcard.
   */
  matches(patterns: Uint8Array, star: number, path: Path, from: number): boolean {
    const { bytes, length } = path;
    let stepsLeft = this.#stepsLeft;
    let at = star;
    for (let literal = star, place = from, next = from; --stepsLeft >= 0; ) {
      const byte = patterns[at];
      if (byte === STOP) break;
      at++;
      if (byte === STAR) {
        literal = at;
        place = next;
      } else if (byte !== bytes[next++]) {
        at = literal;
        next = ++place;
        if (place > length) break;
      }
    }
    this.#stepsLeft = stepsLeft;
    return patterns[at] === STOP;
  }
}

const trier = new TailTrier();

export const beginTails = (): TailTrier => trier.begin();
