import type { MemoryStore } from './memory-store.ts';
import type { RedisConnection } from './redis-connection.ts';
import { LEDGER } from './redis-scripts.ts';

/** How often a process that knows of a wait checks that Redis still does. */
const WATCH_INTERVAL_MS = 1000;
/** After a loss, long enough for the other processes to put back a Retry-After that they know of. */
const RESTORE_MS = 2 * WATCH_INTERVAL_MS;

/**
 * A second record of every origin's next turn, all in one key. An origin's own key may be missing
 * because its wait is over or because Redis evicted it, and nothing tells which. The ledger is either
 * whole or gone, and its going is noticed.
 */
export class PaceLedger {
  private readonly redis: RedisConnection;
  private readonly key: string;
  private readonly local: MemoryStore;
  private readonly restore: (origin: string, ms: number) => void;
  private readonly watch: NodeJS.Timeout;
  /** Identifies the ledger that this process last saw. */
  private epoch = '';

  /** After a loss, `restore` is called for each wait that `local` knows of. */
  constructor(
    redis: RedisConnection,
    key: string,
    local: MemoryStore,
    restore: (origin: string, ms: number) => void,
  ) {
    this.redis = redis;
    this.key = key;
    this.local = local;
    this.restore = restore;
    // At once, so that a process that has been idle since its start also notices a loss.
    void redis.send(LEDGER, [key], ['', '', 0, 0]).then((reply) => {
      if (Array.isArray(reply)) this.epoch ||= String(reply[0]);
    });
    this.watch = setInterval(() => {
      if (!local.waits().next().done) this.checkForLoss().catch(() => {});
    }, WATCH_INTERVAL_MS).unref();
  }

  /** Makes this process's first read of the ledger. It throws if Redis forbids a command that is needed. */
  async join(): Promise<void> {
    if (!this.epoch) await this.checkForLoss();
  }

  /** The milliseconds to the origin's next turn. After a loss, that is a whole delay from the loss. */
  async waitAt(origin: string, delayMs: number, maxDelayMs: number): Promise<number> {
    const pause = Math.max(delayMs, Math.min(RESTORE_MS, maxDelayMs));
    const reply = await this.redis.run(LEDGER, [this.key], [this.epoch, origin, 0, pause]);
    const [epoch, wait] = reply as [unknown, unknown];
    const isLost = this.epoch !== '' && this.epoch !== String(epoch);
    this.epoch = String(epoch);
    if (isLost) for (const [known, ms] of this.local.waits()) this.restore(known, ms);
    return Number(wait);
  }

  async holdOff(origin: string, ms: number): Promise<void> {
    await this.redis.send(LEDGER, [this.key], [this.epoch, origin, ms, 0]);
  }

  close(): void {
    clearInterval(this.watch);
  }

  /** Any read notices a new ledger, so this one names no origin. */
  private async checkForLoss(): Promise<void> {
    await this.waitAt('', 0, 0);
  }
}
