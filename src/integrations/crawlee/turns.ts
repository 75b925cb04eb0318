import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Client } from '../../client/index.ts';
import type { PageResponse } from './internals.ts';

/** Leave to send one request. */
export interface Turn {
  /** Call it when the response's headers have come, or none will. Only the first call counts. */
  end(response?: PageResponse): Promise<void>;
}

interface Lane {
  readonly line: LimitFunction;
  /** When the latest request leaves or left, by `performance.now`. */
  sentAt: number;
}

// Far more origins than a crawler has requests in progress.
const MAX_LANES = 10_000;

/** The client's pacing, for requests that take their turn some time before they are sent. */
export class Turns {
  private readonly client: Client;
  private readonly lanes = new LRUCache<string, Lane>({ max: MAX_LANES });

  constructor(client: Client) {
    this.client = client;
  }

  /** Requests book their turns one at a time, so that a redirect does not wait behind them all. */
  takeInLine(url: string): Promise<Turn> {
    return this.laneOf(url).line(() => this.take(url));
  }

  async take(url: string, signal?: AbortSignal): Promise<Turn> {
    await this.client.waitTurn(url, { signal });
    return {
      end: async (r) => {
        if (r && r.statusCode >= 300)
          await this.client.reportRetryAfter(url, r.headers['retry-after']?.toString());
      },
    };
  }

  /** Slow hooks come between a turn and its request, and could bunch requests together again. */
  async keepDistance(url: string): Promise<void> {
    const delay = await this.client.delayAt(url);
    const lane = this.laneOf(url);
    const remaining = () => lane.sentAt + delay - performance.now();
    while (remaining() > 0) await sleep(remaining());
    lane.sentAt = performance.now();
  }

  private laneOf(url: string): Lane {
    const { origin } = new URL(url);
    const lane = this.lanes.get(origin) ?? { line: pLimit(1), sentAt: Number.NEGATIVE_INFINITY };
    this.lanes.set(origin, lane);
    return lane;
  }
}
