import { MAX_TIMER } from '../../common/timers.ts';
import { onAbort } from '../abortable.ts';

/** Interrupts the current step of a request when time runs out or the caller aborts. */
export class Deadline {
  /** In milliseconds. */
  readonly timeout: number;
  /** Whether time ran out, as against an abort. */
  hasPassed = false;
  private ending: { reason: unknown } | undefined;
  private interrupt: ((reason: unknown) => void) | undefined;
  private readonly timeoutError: () => Error;
  private timer: NodeJS.Timeout | undefined;
  private timeLeft: number;
  private startedAt = 0;
  private readonly stopListening: () => void;

  constructor(timeout: number, signal: AbortSignal | undefined, timeoutError: () => Error) {
    signal?.throwIfAborted();
    this.timeout = this.timeLeft = timeout;
    this.timeoutError = timeoutError;
    this.stopListening = onAbort(signal, () => this.end(signal?.reason));
  }

  /** Time counts only between `start` and `pause`. */
  start(): void {
    this.throwIfEnded();
    if (this.timer) return;
    this.startedAt = performance.now();
    const expire = () => {
      this.hasPassed = true;
      this.end(this.timeoutError());
    };
    this.timer = setTimeout(expire, Math.min(Math.max(this.timeLeft, 0), MAX_TIMER));
  }

  pause(): void {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.timeLeft -= performance.now() - this.startedAt;
  }

  throwIfEnded(): void {
    if (this.ending) throw this.ending.reason;
  }

  /** Replaces what the step before asked for. */
  onEnd(interrupt: (reason: unknown) => void): void {
    this.interrupt = interrupt;
    if (this.ending) interrupt(this.ending.reason);
  }

  race<Value>(step: Value | Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      Promise.resolve(step).then(resolve, reject);
      this.onEnd(reject);
    });
  }

  end(reason: unknown): void {
    this.ending = { reason };
    this.clear();
    this.interrupt?.(reason);
  }

  clear(): void {
    clearTimeout(this.timer);
    this.stopListening();
  }
}
