import type { Deadline } from './deadline.ts';
import type { HttpHeaders } from './errors.ts';

/** The standard `fetch` fits. */
export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** Where one request goes, and by which way. */
export interface Route {
  readonly url: URL;
  readonly proxy: URL | undefined;
  readonly mayBePrivate: boolean;
}

/** A route that has already been chosen, in place of the `proxy` option's choice. */
export interface Via {
  /** `undefined` goes direct. */
  readonly proxy: string | undefined;
}

/** Sends a request that is ready. `onSent` is called when it has been written, if that can be seen. */
export type Send<Answer> = (via: Via | undefined, onSent?: () => void) => Promise<Answer>;

export interface Reply {
  readonly status: number;
  readonly headers: HttpHeaders;
  readonly body: AsyncIterable<Uint8Array>;
  /** The encodings that are left to undo, in the form of a Content-Encoding header. */
  readonly encodings: string;
  discard(): void;
}

/** Sends single requests, and follows no redirect: over undici, or through the user's `fetch`. */
export interface Sender {
  /** The Accept-Encoding for a `get` that has none of its own. */
  readonly acceptEncoding: string;
  get(
    route: Route,
    headers: Record<string, string>,
    deadline: Deadline,
    onSent?: () => void,
  ): Promise<Reply>;
  fetch(route: Route, init: RequestInit, onSent?: () => void): Promise<Response>;
  close(): void;
}
