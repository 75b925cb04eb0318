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
  private readonly timer: NodeJS.Timeout;
  private readonly stopListening: () => void;

  constructor(timeout: number, signal: AbortSignal | undefined, timeoutError: () => Error) {
    signal?.throwIfAborted();
    this.timeout = timeout;
    const expire = () => {
      this.hasPassed = true;
      this.end(timeoutError());
    };
    this.timer = setTimeout(expire, Math.min(timeout, MAX_TIMER));
    this.stopListening = onAbort(signal, () => this.end(signal?.reason));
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
