import { recognizeAcrossCopies } from '../common/across-copies.ts';
import { messageOf } from '../common/message-of.ts';
import { parseTarget } from './http/urls.ts';
import type { ClientVerdict } from './site.ts';

/** robots.txt forbids the URL, or cannot be reached. No request was made for the URL. */
export class BlockedError extends Error {
  override readonly name = 'BlockedError';
  /** After a redirect, this is the hop that is blocked. It has no credentials or fragment. */
  readonly url: string;
  readonly verdict: ClientVerdict;

  constructor(url: string, verdict: ClientVerdict) {
    const { rule, fetch } = verdict;
    const cause = rule
      ? `line ${rule.line} of its robots.txt disallows it`
      : `its robots.txt is unreachable (${fetch.message})`;
    const target = parseTarget(url)?.href ?? url;
    super(`${target} may not be fetched: ${cause}.`);
    this.url = target;
    this.verdict = verdict;
  }
}
recognizeAcrossCopies(BlockedError, 'BlockedError');

/** The origin's next turn is further off than `maxDelay`. No request was made. */
export class DelayError extends Error {
  override readonly name = 'DelayError';
  readonly origin: string;
  /** When the next turn comes. */
  readonly retryAt: Date;

  constructor(origin: string, waitMs: number, maxDelayMs: number) {
    const retryAt = new Date(Date.now() + Math.ceil(waitMs));
    super(
      `${origin} asks for a wait of ${Math.ceil(waitMs)} ms, and maxDelay is ${maxDelayMs} ms. ` +
        `Return at ${retryAt.toISOString()}.`,
    );
    this.origin = origin;
    this.retryAt = retryAt;
  }
}
recognizeAcrossCopies(DelayError, 'DelayError');

/** Redis has been out of reach for too long to keep waiting for a turn. No request was made. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
  readonly origin: string;

  constructor(origin: string, cause: unknown) {
    const problem = messageOf(cause);
    super(`Cannot take a turn at ${origin}, since Redis is failing: ${problem}`, { cause });
    this.origin = origin;
  }
}
recognizeAcrossCopies(StoreError, 'StoreError');
