import { LRUCache } from 'lru-cache';

const FIRST_MS = 500;
const LONGEST_MS = 30_000;
const FORGET_AFTER_MS = 10 * 60_000;
const MAX_ORIGINS = 100_000;

interface State {
  readonly extraMs: number;
  /** As `performance.now()` counts. */
  readonly raisedAt: number;
}

/** The extra delay of origins that say they are overloaded, but not for how long. */
export class BackOff {
  // Bounded by size, since `max` would allocate all its room at once.
  private readonly states = new LRUCache<string, State>({
    maxSize: MAX_ORIGINS,
    sizeCalculation: () => 1,
    ttl: FORGET_AFTER_MS,
  });

  private readonly maxDelayMs: number;

  constructor(maxDelayMs: number) {
    this.maxDelayMs = maxDelayMs;
  }

  /** The origin's usual delay, lengthened while it is overloaded, but never into a `DelayError`. */
  lengthen(origin: string, delayMs: number): number {
    const extraMs = this.states.get(origin)?.extraMs ?? 0;
    return Math.max(delayMs, Math.min(delayMs + extraMs, this.maxDelayMs));
  }

  /** Doubles the extra delay for a refusal, and halves it for any other answer. */
  record(origin: string, isOverloaded: boolean, sentAt: number): void {
    const { extraMs, raisedAt } = this.states.get(origin) ?? { extraMs: 0, raisedAt: 0 };
    // A request that was already under way says nothing about the slower pace.
    if (sentAt < raisedAt) return;
    if (isOverloaded) {
      const doubled = Math.min(Math.max(2 * extraMs, FIRST_MS), LONGEST_MS);
      this.states.set(origin, { extraMs: doubled, raisedAt: performance.now() });
    } else if (extraMs > FIRST_MS) {
      this.states.set(origin, { extraMs: extraMs / 2, raisedAt });
    } else {
      this.states.delete(origin);
    }
  }
}
