import { createHash, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type CacheEntry, decodeEntry, ENTRY_VERSION, type FreshEntry } from '../cache/entry.ts';
import { MAX_RETRY_AFTER } from '../cache/lifetime.ts';
import { StoreError } from '../errors.ts';
import type { Settings } from '../options.ts';
import { MemoryStore } from './memory-store.ts';
import { PaceLedger } from './pace-ledger.ts';
import {
  COMMAND_DEADLINE_MS,
  type RedisClient,
  RedisConnection,
  RedisSetupError,
} from './redis-connection.ts';
import { HOLD_OFF, READ_OR_LEASE, SET_LEASE, TAKE_TURN, WRITE_ENTRY } from './redis-scripts.ts';
import type { Refresh, Store, Turn } from './store.ts';

/** A living holder renews it, so this is how long a killed one keeps the others from a file. */
const FILE_LEASE_MS = 3000;
const FILE_POLL_MS = 50;
/** How long an expired entry stays, for conditional requests and for the site's outages. */
const KEEP_EXPIRED_MS = 7 * 86_400_000;
/** How long a process has from taking a turn to sending its request. */
const TURN_LEASE_MS = 2 * COMMAND_DEADLINE_MS;
const OUTAGE_POLL_MS = 100;
const OUTAGE_PATIENCE_MS = 10_000;

/** An outage is survived, but a client that can never work is reported. */
function ignoreOutage(error: unknown): undefined {
  if (error instanceof RedisSetupError) throw error;
}

/**
 * Shares files and pace between processes. Without Redis each can still fetch files for itself, but
 * none can know when the others fetch pages, so origins that have a delay get no turns.
 */
export class RedisStore implements Store {
  private readonly redis: RedisConnection;
  private readonly settings: Settings;
  /** Sites answer each User-Agent header differently, so each has files of its own. */
  private readonly userAgentHash: string;
  /** What this process knows of the pace, which outlives Redis's data. */
  readonly local = new MemoryStore();
  private readonly ledger: PaceLedger;
  private turnsFailingSince: number | undefined;

  constructor(client: RedisClient, settings: Settings) {
    this.redis = new RedisConnection(client);
    this.settings = settings;
    this.userAgentHash = createHash('sha256').update(settings.userAgent).digest('hex').slice(0, 32);
    const restore = (origin: string, ms: number) => void this.share(origin, '', ms);
    this.ledger = new PaceLedger(this.redis, `${settings.keyPrefix}ledger`, this.local, restore);
  }

  async loadEntry(
    origin: string,
    expired: CacheEntry | undefined,
    refresh: Refresh,
    signal: AbortSignal,
  ) {
    const file = this.keyOf(origin, `file:${this.userAgentHash}`);
    const lease = this.keyOf(origin, `lease:${this.userAgentHash}`);
    const holder = randomUUID();
    const setLease = (ms: number) => this.redis.send(SET_LEASE, [lease], [holder, ms]);
    let unreadable = '';
    await this.ledger.join().catch(ignoreOutage);
    // Some failures are not shared, and then each process in turn would keep the rest waiting.
    const giveUpAt = performance.now() + this.settings.timeout + FILE_LEASE_MS;
    for (;;) {
      const args = [ENTRY_VERSION, holder, FILE_LEASE_MS, unreadable];
      const reply = await this.redis
        .run(READ_OR_LEASE, [file, lease], args, () => setLease(0))
        .catch(ignoreOutage);
      if (reply === undefined) return refresh(expired);
      const [json, freshForMs, isLeased] = reply as [string, number, number];
      const entry = decodeEntry(json);
      if (Number(isLeased)) {
        const previous = entry ?? expired;
        const renewal = setInterval(setLease, FILE_LEASE_MS / 3, FILE_LEASE_MS);
        try {
          return await this.publish(file, await refresh(previous));
        } finally {
          clearInterval(renewal);
          await setLease(0);
        }
      }
      if (entry) return { entry, freshForMs: Number(freshForMs) };
      if (json) unreadable = json;
      else if (performance.now() > giveUpAt) return refresh(expired);
      else await sleep(FILE_POLL_MS, undefined, { signal });
    }
  }

  async takeTurn(origin: string, delayMs: number): Promise<Turn | number> {
    const knownWait = this.local.waitAt(origin) || this.waitAfterOutage(delayMs);
    if (knownWait > 0) return knownWait;
    const keys = [this.keyOf(origin, 'pace')];
    const holder = randomUUID();
    const end = (ms: number) => {
      void this.local.holdOff(origin, ms);
      if (delayMs > 0) void this.share(origin, holder, ms);
    };
    const askedAt = performance.now();
    let wait: number;
    try {
      const args = [holder, delayMs, TURN_LEASE_MS, MAX_RETRY_AFTER];
      const turn = this.redis.run(TAKE_TURN, keys, args, () => end(0)).then(Number);
      // Asked second, so that it knows of any loss that the turn was given after.
      const recorded = this.ledger.waitAt(origin, delayMs, this.settings.maxDelay);
      const giveBack = () =>
        turn.then(
          (ms) => ms === 0 && end(0),
          () => {},
        );
      recorded.then((ms) => ms > 0 && giveBack(), giveBack);
      wait = Math.max(...(await Promise.all([turn, recorded])));
      this.turnsFailingSince = undefined;
    } catch (cause) {
      ignoreOutage(cause);
      return delayMs > 0 ? this.waitInOutage(origin, cause) : this.local.takeTurn(origin);
    }
    if (wait > 0) {
      // The script rounds up, which must not push a delay that equals the ceiling over it.
      await this.local.holdOff(origin, wait - 1);
      return Math.max(wait - 1, 0.5);
    }
    // A stall may have outlasted the turn, or a Retry-After may have come in the meantime.
    const isLate = performance.now() - askedAt > COMMAND_DEADLINE_MS;
    if (!isLate && this.local.waitAt(origin) === 0) return { end };
    end(0);
    return 0;
  }

  async holdOff(origin: string, ms: number): Promise<void> {
    await Promise.all([this.local.holdOff(origin, ms), this.share(origin, '', ms)]);
  }

  close(): Promise<void> {
    this.redis.close();
    this.ledger.close();
    return this.local.close();
  }

  /** The braces keep an origin's keys on one node of a cluster. */
  private keyOf(origin: string, kind: string): string {
    return `${this.settings.keyPrefix}{${origin}}:${kind}`;
  }

  /** Tells the fleet of a wait, and ends the turn of `holder`. */
  private share(origin: string, holder: string, ms: number): Promise<unknown> {
    return Promise.all([
      ms > 0 && this.ledger.holdOff(origin, ms),
      this.redis.send(HOLD_OFF, [this.keyOf(origin, 'pace')], [holder, ms]),
    ]);
  }

  private async publish(file: string, fresh: FreshEntry): Promise<FreshEntry> {
    // Another process, with its own options, proxy and network, might not find the same.
    if (fresh.mayBeLocal || fresh.entry.outcome.cause === 'redirect-refused') return fresh;
    const args = [ENTRY_VERSION, JSON.stringify(fresh.entry), fresh.freshForMs, KEEP_EXPIRED_MS];
    await this.redis.run(WRITE_ENTRY, [file], args).catch(ignoreOutage);
    return fresh;
  }

  /** Redis may have come back empty, so a whole delay passes before its word is taken. */
  private waitAfterOutage(delayMs: number): number {
    const pause = Math.min(delayMs, this.settings.maxDelay);
    return Math.max(0, this.redis.recoveredAt + pause - performance.now());
  }

  private waitInOutage(origin: string, cause: unknown): number {
    this.turnsFailingSince ??= performance.now();
    const patience = Math.min(OUTAGE_PATIENCE_MS, this.settings.maxDelay);
    const left = this.turnsFailingSince + patience - performance.now();
    if (left <= 0) throw new StoreError(origin, cause);
    return Math.min(left, OUTAGE_POLL_MS);
  }
}
