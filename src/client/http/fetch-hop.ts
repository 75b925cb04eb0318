import type { Dispatcher } from 'undici';
import { markScopes } from '../../page/headers.ts';
import { onAbort } from '../abortable.ts';
import type { Connection } from './connection.ts';
import { PrivateAddressError } from './errors.ts';
import { type HeaderLines, rewriteHeaders } from './rewrite-headers.ts';
import type { Transport, Via } from './transport.ts';
import { targetOf } from './urls.ts';

// Taken now, since a program may replace the global with a fetch that is built on this one.
const standardFetch = globalThis.fetch;

const ROBOTS_TAG = 'x-robots-tag';

// A signal can abort a body for as long as anyone holds that body.
const whenCollected = new FinalizationRegistry<() => void>((stopListening) => stopListening());

export interface HopInit extends RequestInit {
  /** With it, the body is left as it was sent, and this gets each Content-Encoding header. */
  readonly onContentEncoding?: (value: string) => void;
  readonly via?: Via | undefined;
}

/** One hop of a standard fetch: a redirect is returned, not followed. */
export async function fetchHop(
  transport: Transport,
  input: string | URL,
  init: HopInit = {},
  onSent?: () => void,
): Promise<Response> {
  const url = targetOf(input);
  const route = transport.routeTo(url, init.via);
  const headers = new Headers(init.headers);
  const defaults = { 'user-agent': transport.userAgent, ...transport.credentialsFor(url) };
  for (const [name, value] of Object.entries(defaults)) {
    if (!headers.has(name)) headers.set(name, value);
  }
  const pool = await transport.pool();
  let connection: Connection | undefined;
  const dispatch: Dispatcher['dispatch'] = (request, handler) => {
    if (onSent) watchSending(handler, onSent);
    rewriteHeaders(handler, (lines) => withholdEncoding(keepRobotsTagsApart(lines), init));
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
function keepRobotsTagsApart(lines: HeaderLines): HeaderLines {
  const tags = lines.filter(([name]) => name === ROBOTS_TAG).map(([, value]) => value);
  const marked = markScopes(tags).values();
  return lines.map((line) =>
    line[0] === ROBOTS_TAG ? [ROBOTS_TAG, marked.next().value ?? ''] : line,
  );
}

/** `fetch` decodes a body whenever it sees that header. */
function withholdEncoding(lines: HeaderLines, { onContentEncoding }: HopInit): HeaderLines {
  if (!onContentEncoding) return lines;
  for (const [name, value] of lines) if (name === 'content-encoding') onContentEncoding(value);
  return lines.filter(([name]) => name !== 'content-encoding');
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
