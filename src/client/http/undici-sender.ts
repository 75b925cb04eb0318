import type { Dispatcher } from 'undici';
import { markScopes } from '../../page/headers.ts';
import { onAbort } from '../abortable.ts';
import { ACCEPT_ENCODING } from './body.ts';
import type { Connection } from './connection.ts';
import type { Deadline } from './deadline.ts';
import { type HttpHeaders, PrivateAddressError, proxyError } from './errors.ts';
import { Pool } from './pool.ts';
import { type HeaderLines, rewriteHeaders } from './rewrite-headers.ts';
import type { Reply, Route, Sender } from './sender.ts';
import { pathOf } from './urls.ts';

const ROBOTS_TAG = 'x-robots-tag';
const STALE_SOCKET = new Set(['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE']);

// A signal can abort a body for as long as anyone holds that body.
const whenCollected = new FinalizationRegistry<() => void>((stopListening) => stopListening());

/** Sends requests on connections of its own, and so can check each address and use a proxy. */
export class UndiciSender implements Sender {
  readonly acceptEncoding = ACCEPT_ENCODING;
  private readonly pool = new Pool();
  private readonly standardFetch: typeof fetch;

  constructor(standardFetch: typeof fetch) {
    this.standardFetch = standardFetch;
  }

  async get(
    route: Route,
    headers: Record<string, string>,
    deadline: Deadline,
    onSent?: () => void,
  ): Promise<Reply> {
    const path = pathOf(route.url);
    const request = { method: 'GET', path, headers, headersTimeout: 0, bodyTimeout: 0 };
    for (let fresh = false; ; fresh = true) {
      deadline.throwIfEnded();
      const connection = this.pool.lease(route, { fresh });
      const { reused } = connection;
      try {
        const response = connection.client.request(connection.prepare(request, onSent));
        return replyOf(await deadline.race(response), connection);
      } catch (error) {
        const { awaitedProxy } = connection;
        this.pool.drop(connection);
        if (awaitedProxy && deadline.hasPassed) {
          throw proxyError(awaitedProxy, `no connection within ${deadline.timeout / 1000} s`);
        }
        // A server may close an idle connection just as it is used again. That is no outage.
        const isStale = reused && STALE_SOCKET.has((error as NodeJS.ErrnoException)?.code ?? '');
        if (!isStale) throw error;
      }
    }
  }

  async fetch(route: Route, init: RequestInit, onSent?: () => void): Promise<Response> {
    let connection: Connection | undefined;
    const dispatch: Dispatcher['dispatch'] = (request, handler) => {
      rewriteHeaders(handler, keepRobotsTagsApart);
      connection = this.pool.lease(route);
      // From then on it may be serving another request.
      connection.client.once('drain', () => {
        connection = undefined;
      });
      return connection.client.dispatch(connection.prepare(request, onSent), handler);
    };
    const dispatcher = { dispatch } as unknown as RequestInit['dispatcher'];
    // `fetch` adds a listener to its signal for each call, so it gets a signal of its own.
    const controller = init.signal ? new AbortController() : undefined;
    const stopListening = onAbort(init.signal ?? undefined, () =>
      controller?.abort(init.signal?.reason),
    );
    try {
      const own = { dispatcher, signal: controller?.signal, redirect: 'manual' } as const;
      const response = await this.standardFetch(route.url, { ...init, ...own });
      if (controller && response.body) whenCollected.register(response.body, stopListening);
      else stopListening();
      return response;
    } catch (error) {
      stopListening();
      if (connection) this.pool.drop(connection);
      const cause = (error as Error | undefined)?.cause;
      throw cause instanceof PrivateAddressError ? cause : error;
    }
  }

  close(): void {
    this.pool.close();
  }
}

function replyOf(response: Dispatcher.ResponseData, connection: Connection): Reply {
  const { statusCode: status, headers, body } = response;
  body.on('error', () => {});
  if (connection.forwarder && isProxyRefusal(status, headers)) {
    throw proxyError(connection.forwarder, `it answered ${status}`);
  }
  const isFramed = headers['content-length'] ?? headers['transfer-encoding'];
  return {
    status,
    headers,
    body: isFramed ? body : failingOnReset(body, connection),
    // undici undoes only `chunked`. Any other transfer coding lies on top of the content's own.
    encodings: [headers['content-encoding'], headers['transfer-encoding']].join(),
    discard: () => body.destroy(),
  };
}

/** undici takes a reset for the end of a body that has no stated length. */
async function* failingOnReset(body: AsyncIterable<Uint8Array>, connection: Connection) {
  yield* body;
  if (connection.reset) throw connection.reset;
}

/** A 4xx that says that it is the proxy's own, in Squid's header or in that of RFC 9209. */
const isProxyRefusal = (status: number, headers: HttpHeaders) =>
  status === 407 ||
  (status >= 400 &&
    status < 500 &&
    ('x-squid-error' in headers || /;\s*error=/.test(String(headers['proxy-status']))));

/** `Headers` joins repeated headers, which would put one for all crawlers under another's name. */
function keepRobotsTagsApart(lines: HeaderLines): HeaderLines {
  const tags = lines.filter(([name]) => name === ROBOTS_TAG).map(([, value]) => value);
  const marked = markScopes(tags).values();
  return lines.map((line) =>
    line[0] === ROBOTS_TAG ? [ROBOTS_TAG, marked.next().value ?? ''] : line,
  );
}
