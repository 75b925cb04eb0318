import type { CacheEntry } from '../cache/entry.ts';
import type { Refresh, Store, Turn } from './store.ts';

const FIRST_SWEEP_SIZE = 1024;

/** For one client alone. The client's own cache has the files, so this holds only the pace. */
export class MemoryStore implements Store {
  readonly local = this;
  /** As `performance.now()` counts. Apart from the cache, so that eviction resets no pace. */
  private readonly nextTurns = new Map<string, number>();
  private sweepSize = FIRST_SWEEP_SIZE;

  loadEntry(_origin: string, expired: CacheEntry | undefined, refresh: Refresh) {
    return refresh(expired);
  }

  async takeTurn(origin: string): Promise<Turn | number> {
    return this.waitAt(origin) || { end: (delayMs) => this.holdOff(origin, delayMs) };
  }

  async holdOff(origin: string, ms: number): Promise<void> {
    if (ms <= this.waitAt(origin)) return;
    this.nextTurns.set(origin, performance.now() + ms);
    if (this.nextTurns.size >= this.sweepSize) this.sweep();
  }

  waitAt(origin: string): number {
    return Math.max(0, (this.nextTurns.get(origin) ?? 0) - performance.now());
  }

  /** Each origin that must still wait, and for how long. */
  *waits(): Generator<[origin: string, ms: number]> {
    for (const origin of this.nextTurns.keys()) {
      const ms = this.waitAt(origin);
      if (ms > 0) yield [origin, ms];
      else this.nextTurns.delete(origin);
    }
  }

  async close(): Promise<void> {
    this.nextTurns.clear();
  }

  private sweep(): void {
    const now = performance.now();
    for (const [origin, time] of this.nextTurns) if (time <= now) this.nextTurns.delete(origin);
    this.sweepSize = Math.max(FIRST_SWEEP_SIZE, 2 * this.nextTurns.size);
  }
}
