import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { MAX_TIMER } from '../../common/timers.ts';
import { abortable, onAbort } from '../abortable.ts';
import { DelayError } from '../errors.ts';
import type { Settings } from '../options.ts';
import { outliveRequest } from '../runtime.ts';
import type { Store } from '../store/store.ts';

/** A year. Sites can ask for more than a date can hold. */
const LONGEST_DELAY_MS = 365 * 86_400_000;

export interface PacedJob<T> {
  /** In milliseconds. It is asked before each try, since a long wait can outlast a file. */
  delay(): Promise<number>;
  /** Starts the request. The delay counts from its call of `sent`, or else from its end. */
  start(sent: () => void): Promise<T>;
  readonly signal?: AbortSignal | undefined;
  /** The job only takes a turn and opens no socket, so `maxConcurrency` does not apply. */
  readonly isTurnOnly?: boolean;
}

/** The jobs of one origin. */
interface Queue {
  /** Settles when the last job has been sent or has left. */
  last: Promise<unknown>;
  readonly slots: LimitFunction;
  jobs: number;
}

/** Waits for a slot, and gives the function that frees it. */
const takeSlot = (slots: LimitFunction) =>
  new Promise<() => void>((give) => void slots(() => new Promise<void>((free) => give(free))));

/**
 * Starts each origin's jobs in order, a delay apart. No time is booked ahead: a job asks for its
 * turn when it is first in line, so late timers cannot bunch jobs, and an abort leaves no gap.
 */
export class Pacer {
  private readonly store: Store;
  private readonly settings: Settings;
  private readonly slots: LimitFunction;
  private readonly queues = new Map<string, Queue>();
  private readonly waiting = new Set<AbortController>();

  constructor(store: Store, settings: Settings) {
    this.store = store;
    this.settings = settings;
    this.slots = pLimit(settings.maxConcurrency);
  }

  async run<T>(origin: string, job: PacedJob<T>): Promise<T> {
    job.signal?.throwIfAborted();
    const controller = new AbortController();
    const stopListening = onAbort(job.signal, () => controller.abort(job.signal?.reason));
    this.waiting.add(controller);
    const { signal } = controller;
    const result = this.inQueue(origin, (leave) => this.startInTurn(origin, job, signal, leave));
    outliveRequest(result);
    try {
      return await abortable(result, signal);
    } finally {
      stopListening();
      this.waiting.delete(controller);
    }
  }

  holdOff(origin: string, ms: number): Promise<void> {
    return this.store.holdOff(origin, Math.min(ms, LONGEST_DELAY_MS));
  }

  close(reason: Error): void {
    for (const controller of this.waiting) controller.abort(reason);
  }

  /** Runs `work` once the origin has a free slot and the job before it has called `leave`. */
  private async inQueue<T>(origin: string, work: (leave: () => void) => Promise<T>): Promise<T> {
    const queue = this.queues.get(origin) ?? {
      last: Promise.resolve(),
      slots: pLimit(this.settings.maxConcurrencyPerOrigin),
      jobs: 0,
    };
    this.queues.set(origin, queue);
    const ahead = queue.last;
    let leave = () => {};
    queue.last = new Promise<void>((resolve) => {
      leave = resolve;
    });
    queue.jobs++;
    try {
      await ahead;
      return await queue.slots(work, leave);
    } finally {
      leave();
      if (--queue.jobs === 0) this.queues.delete(origin);
    }
  }

  private async startInTurn<T>(
    origin: string,
    job: PacedJob<T>,
    signal: AbortSignal,
    leave: () => void,
  ): Promise<T> {
    const { turn, delay, freeSlot } = await this.waitForTurn(origin, job, signal);
    let isSent = false;
    const sent = () => {
      if (!isSent) turn.end(delay);
      isSent = true;
      leave();
    };
    if (signal.aborted) {
      turn.end(0);
      freeSlot();
      throw signal.reason;
    }
    // With no delay to keep, the next job need not wait for this one to connect.
    if (delay === 0) sent();
    // After the timeout a job counts only for its origin, so that hung sites stop no others.
    const slotTimer = setTimeout(freeSlot, this.settings.timeout);
    try {
      return await job.start(sent);
    } finally {
      clearTimeout(slotTimer);
      sent();
      freeSlot();
    }
  }

  private async waitForTurn(origin: string, job: PacedJob<unknown>, signal: AbortSignal) {
    for (;;) {
      signal.throwIfAborted();
      const delay = Math.min(await job.delay(), LONGEST_DELAY_MS);
      // The slot comes first, since a turn must be used at once. It is not held while sleeping.
      const freeSlot = job.isTurnOnly ? () => {} : await takeSlot(this.slots);
      const turn = await this.store.takeTurn(origin, delay).catch((error) => {
        freeSlot();
        throw error;
      });
      if (typeof turn !== 'number') return { turn, delay, freeSlot };
      freeSlot();
      const { maxDelay } = this.settings;
      if (turn > maxDelay) throw new DelayError(origin, turn, maxDelay);
      await sleep(Math.min(Math.ceil(turn), MAX_TIMER), undefined, { signal });
    }
  }
}
