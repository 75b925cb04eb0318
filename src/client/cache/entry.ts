import type { FetchOutcome } from '../../check/fetch-outcome.ts';
import type { Doubts } from '../fetch-robots.ts';

/** The last file that a site served. */
export interface LastFile {
  /** In base64, since a file need not be UTF-8. */
  readonly body: string;
  /** How the request that brought it ended. */
  readonly outcome: FetchOutcome;
  readonly lifetimeMs: number;
  readonly etag?: string | undefined;
  readonly lastModified?: string | undefined;
}

/**
 * What is known of one origin's robots.txt. Redis holds it as JSON, so a change that older code
 * cannot read needs a new `ENTRY_VERSION`.
 */
export interface CacheEntry {
  /** Of the latest request. */
  readonly outcome: FetchOutcome;
  /** How many requests in a row have found the site unreachable. */
  readonly failures: number;
  readonly copy?: LastFile | undefined;
}

export const ENTRY_VERSION = '1';

export interface FreshEntry extends Doubts {
  readonly entry: CacheEntry;
  readonly freshForMs: number;
  /** How long the site asked to be left alone, if the file was requested just now. */
  readonly retryAfterMs?: number | undefined;
}

/** `undefined` for text that is not an entry. */
export function decodeEntry(json: string): CacheEntry | undefined {
  try {
    const entry: CacheEntry = JSON.parse(json);
    const { outcome, copy, failures } = entry;
    const isWhole = copy
      ? typeof copy.body === 'string' && copy.outcome.result === 'fetched' && copy.lifetimeMs > 0
      : outcome.result === 'unavailable' || outcome.result === 'unreachable';
    return isWhole && outcome.result && failures >= 0 ? entry : undefined;
  } catch {
    return undefined;
  }
}
