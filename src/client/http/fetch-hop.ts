import type { Dispatcher } from 'undici';
import { markScopes } from '../../page/headers.ts';
import { onAbort } from '../abortable.ts';
import type { Connection } from './connection.ts';
import { PrivateAddressError } from './errors.ts';
import type { Transport } from './transport.ts';
import { targetOf } from './urls.ts';

// Taken now, since a program may replace the global with a fetch that is built on this one.
const standardFetch = globalThis.fetch;

const ROBOTS_TAG = 'x-robots-tag';

// A signal can abort a body for as long as anyone holds that body.
const whenCollected = new FinalizationRegistry<() => void>((stopListening) => stopListening());

export interface HopInit extends RequestInit {
  /** With it, the body is left as it was sent, and this gets each Content-Encoding header. */
  readonly onContentEncoding?: (value: string) => void;
}

/** One hop of a standard fetch: a redirect is returned, not followed. */
export async function fetchHop(
  transport: Transport,
  input: string | URL,
  init: HopInit = {},
  onSent?: () => void,
): Promise<Response> {
  const url = targetOf(input);
  const route = transport.routeTo(url);
  const headers = new Headers(init.headers);
  const defaults = { 'user-agent': transport.userAgent, ...transport.credentialsFor(url) };
  for (const [name, value] of Object.entries(defaults)) {
    if (!headers.has(name)) headers.set(name, value);
  }
  const pool = await transport.pool();
  let connection: Connection | undefined;
  const dispatch: Dispatcher['dispatch'] = (request, handler) => {
    if (onSent) watchSending(handler, onSent);
    keepRobotsTagsApart(handler);
    if (init.onContentEncoding) withholdEncoding(handler, init.onContentEncoding);
    connection = pool.lease(route);
    // From then on it may be serving another request.
    connection.client.once('drain', () => {
      connection = undefined;
    });
    return connection.client.dispatch(connection.prepare(request), handler);
  };
  const dispatcher = { dispatch } as unknown as RequestInit['dispatcher'];
  // `fetch` adds a listener to its signal for each call, so it gets a signal of its own.
  const controller = init.signal ? new AbortController() : undefined;
  const stopListening = onAbort(init.signal ?? undefined, () =>
    controller?.abort(init.signal?.reason),
  );
  try {
    const own = { headers, dispatcher, signal: controller?.signal };
    const response = await standardFetch(url, { ...init, ...own, redirect: 'manual' });
    if (controller && response.body) whenCollected.register(response.body, stopListening);
    else stopListening();
    return response;
  } catch (error) {
    stopListening();
    if (connection) pool.drop(connection);
    const cause = (error as Error | undefined)?.cause;
    throw cause instanceof PrivateAddressError ? cause : error;
  }
}

/** `Headers` joins repeated headers, which would put one for all crawlers under another's name. */
function keepRobotsTagsApart(handler: Dispatcher.DispatchHandler): void {
  const { onHeaders } = handler;
  if (!onHeaders) return;
  handler.onHeaders = function (status, namesAndValues, ...rest) {
    const isRobotsTag = (name: Buffer | undefined) =>
      name?.length === ROBOTS_TAG.length && name.toString().toLowerCase() === ROBOTS_TAG;
    const places = [...namesAndValues.keys()].filter(
      (at) => at % 2 === 1 && isRobotsTag(namesAndValues[at - 1]),
    );
    const marked = markScopes(places.map((at) => namesAndValues[at]?.toString('latin1') ?? ''));
    for (const [i, at] of places.entries())
      namesAndValues[at] = Buffer.from(marked[i] ?? '', 'latin1');
    return onHeaders.call(this, status, namesAndValues, ...rest);
  };
}

/** `fetch` decodes a body whenever it sees that header. */
function withholdEncoding(handler: Dispatcher.DispatchHandler, take: (value: string) => void) {
  const { onHeaders } = handler;
  if (!onHeaders) return;
  handler.onHeaders = function (status, namesAndValues, ...rest) {
    const others: Buffer[] = [];
    for (let at = 0; at < namesAndValues.length; at += 2) {
      const header = namesAndValues.slice(at, at + 2);
      if (String(header[0]).toLowerCase() === 'content-encoding') take(String(header[1]));
      else others.push(...header);
    }
    return onHeaders.call(this, status, others, ...rest);
  };
}

/** undici calls one of these, by its version, just before it writes to a connected socket. */
function watchSending(handler: Dispatcher.DispatchHandler, onSent: () => void): void {
  for (const name of ['onConnect', 'onRequestStart'] as const) {
    const original = handler[name];
    if (!original) continue;
    handler[name] = function (this: unknown, ...args: unknown[]) {
      queueMicrotask(onSent);
      Reflect.apply(original, this, args);
    };
  }
}
