import type { CacheEntry, FreshEntry } from '../cache/entry.ts';

export type Refresh = (previous: CacheEntry | undefined) => Promise<FreshEntry>;

/** The right to start one request. Nobody else gets a turn at the origin until it ends. */
export interface Turn {
  /** The next turn comes this long from now; 0 gives back a turn that was not used. */
  end(delayMs: number): void;
}

/** What clients may share: files, and each origin's pace. */
export interface Store {
  /** The pace of this client alone. */
  readonly local: Store;
  /** A fresh entry: one that another client has stored, or else the result of `refresh`. */
  loadEntry(
    origin: string,
    expired: CacheEntry | undefined,
    refresh: Refresh,
    signal: AbortSignal,
  ): Promise<FreshEntry>;
  /** A turn, or the least milliseconds until one. A process asks for one of an origin at a time. */
  takeTurn(origin: string, delayMs: number): Promise<Turn | number>;
  /** Gives out no turn at the origin for this long. */
  holdOff(origin: string, ms: number): Promise<void>;
  close(): Promise<void>;
}
