import type { Dispatcher } from 'undici';
import { ACCEPT_ENCODING, contentOf } from './body.ts';
import type { Connection, Route } from './connection.ts';
import { Deadline } from './deadline.ts';
import {
  HttpError,
  type HttpErrorCode,
  type HttpHeaders,
  networkError,
  PrivateAddressError,
  type Progress,
} from './errors.ts';
import { asLocalError, proxyFault } from './local-fault.ts';
import type { Pool } from './pool.ts';
import { checkedHeaders, describeProxy, type Transport, type Via } from './transport.ts';
import { escapedLocation, parseTarget, pathOf, targetOf } from './urls.ts';

export interface GetOptions {
  /** In milliseconds, over all hops and the body. */
  readonly timeout: number;
  /** After decompression. */
  readonly maxBytes: number;
  /** For every hop, or for each by its URL. Secrets belong in `credentials`. */
  readonly headers?: Record<string, string> | ((url: string) => Record<string, string> | undefined);
  readonly signal?: AbortSignal;
  /** 5 by default. */
  readonly maxRedirects?: number;
  readonly beforeRedirect?: (to: string, from: string) => boolean | Promise<boolean>;
  readonly onRedirect?: (response: Progress) => void;
  /** The route for hops to the first origin. */
  readonly via?: Via;
}

type Answered = Progress & Required<Pick<Progress, 'status' | 'headers'>>;

/** Either read `body` or call `discard`. */
export interface HttpResponse extends Answered {
  /** Decoded as it is read. After `maxBytes` of a longer body, it throws `too-large`. */
  readonly body: AsyncIterable<Uint8Array>;
  discard(): void;
}

type Reply = Dispatcher.ResponseData & { connection: Connection };

const STALE_SOCKET = new Set(['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE']);

const isRedirect = (status: number) => status >= 300 && status < 400 && status !== 304;

/** A 4xx that says that it is the proxy's own, in Squid's header or in that of RFC 9209. */
const isProxyRefusal = (status: number, headers: HttpHeaders) =>
  status === 407 ||
  (status >= 400 &&
    status < 500 &&
    ('x-squid-error' in headers || /;\s*error=/.test(String(headers['proxy-status']))));

/** One GET, through its redirects to the end of its body. */
export class Get {
  private readonly transport: Transport;
  private readonly options: GetOptions;
  private readonly first: URL;
  private readonly deadline: Deadline;
  private progress: Progress;
  private connection: Connection | undefined;

  constructor(transport: Transport, url: string | URL, options: GetOptions) {
    const { timeout, signal } = options;
    if (!(timeout > 0)) throw new RangeError('A timeout is a number of milliseconds above 0.');
    this.transport = transport;
    this.options = options;
    this.first = targetOf(url);
    this.progress = { url: this.first.href, redirects: [] };
    this.deadline = new Deadline(timeout, signal, () => {
      const proxy = this.connection?.awaitedProxy;
      if (proxy) return proxyFault(proxy, `no connection within ${timeout / 1000} s`);
      const verb = this.progress.status ? 'finish answering' : 'answer';
      return this.error('timeout', `did not ${verb} within ${timeout / 1000} s`);
    });
  }

  async follow(pool: Pool): Promise<HttpResponse> {
    try {
      for (let url = this.first; ; ) {
        const via = url.origin === this.first.origin ? this.options.via : undefined;
        const route = this.transport.routeTo(url, via);
        if (route.proxy) this.progress = { ...this.progress, proxy: describeProxy(route.proxy) };
        const reply = await this.send(pool, route, this.headersFor(url));
        const { statusCode: status, headers, body, connection } = reply;
        const progress = { ...this.progress, status, headers };
        body.on('error', () => {});
        if (connection.forwarder && isProxyRefusal(status, headers)) {
          body.destroy();
          throw proxyFault(connection.forwarder, `it answered ${status}`);
        }
        this.progress = progress;
        if (!isRedirect(status)) return this.responseOf(reply, progress);
        body.destroy();
        this.options.onRedirect?.(progress);
        url = await this.nextHop();
        this.progress = { url: url.href, redirects: [...progress.redirects, progress.url] };
      }
    } catch (error) {
      this.deadline.clear();
      if (!(error instanceof PrivateAddressError) || !this.progress.redirects.length) throw error;
      const message = `redirected to ${error.host}, which is on a private network`;
      throw this.error('redirect-refused', message, error);
    }
  }

  private headersFor(url: URL): Record<string, string> {
    const { headers } = this.options;
    const own = checkedHeaders(typeof headers === 'function' ? headers(url.href) : headers);
    if (url.origin !== this.first.origin) {
      delete own.authorization;
      delete own.cookie;
    }
    return {
      'user-agent': this.transport.userAgent,
      accept: '*/*',
      'accept-encoding': ACCEPT_ENCODING,
      ...own,
      ...this.transport.credentialsFor(url),
    };
  }

  private async send(pool: Pool, route: Route, headers: Record<string, string>): Promise<Reply> {
    const path = pathOf(route.url);
    const request = { method: 'GET', path, headers, headersTimeout: 0, bodyTimeout: 0 };
    for (let fresh = false; ; fresh = true) {
      this.deadline.throwIfEnded();
      this.transport.throwIfClosed();
      const connection = pool.lease(route, { fresh });
      this.connection = connection;
      const { reused } = connection;
      try {
        const reply = connection.client.request(connection.prepare(request));
        return { ...(await this.deadline.race(reply)), connection };
      } catch (error) {
        pool.drop(connection);
        // A server may close an idle connection just as it is used again. That is no outage.
        const isStale = reused && STALE_SOCKET.has((error as NodeJS.ErrnoException)?.code ?? '');
        if (!isStale) throw this.failure(error);
      }
    }
  }

  private async nextHop(): Promise<URL> {
    const { url, redirects, status, headers } = this.progress;
    const { maxRedirects = 5, beforeRedirect } = this.options;
    const [location, ...others] = new Set([headers?.location ?? []].flat());
    const next = location && others.length === 0 && parseTarget(escapedLocation(location), url);
    if (!next) throw this.error('bad-redirect', `answered ${status} with no usable Location`);
    if (next.href === url || redirects.includes(next.href)) {
      throw this.error('redirect-loop', `redirected in a loop, back to ${next.href}`);
    }
    if (redirects.length >= maxRedirects) {
      throw this.error('too-many-redirects', `redirected more than ${maxRedirects} times`);
    }
    if (beforeRedirect && !(await this.deadline.race(beforeRedirect(next.href, url)))) {
      throw this.error('redirect-refused', `redirected to ${next.href}, which was refused`);
    }
    return next;
  }

  private responseOf(reply: Reply, progress: Answered): HttpResponse {
    const discard = () => {
      this.deadline.clear();
      reply.body.destroy();
    };
    this.deadline.onEnd(discard);
    return { ...progress, body: this.read(reply, discard), discard };
  }

  private async *read({ body, headers, connection }: Reply, discard: () => void) {
    try {
      // undici undoes only `chunked`. Any other transfer coding lies on top of the content's own.
      const codings = [headers['content-encoding'], headers['transfer-encoding']].join();
      const progress = { ...this.progress, headers: { ...headers, 'content-encoding': codings } };
      for await (const chunk of contentOf(body, this.options.maxBytes, progress)) {
        this.deadline.throwIfEnded();
        yield chunk;
      }
      // undici takes a reset for the end of a body that has no stated length.
      const isFramed = headers['content-length'] ?? headers['transfer-encoding'];
      if (!isFramed && connection.reset) throw connection.reset;
    } catch (error) {
      throw this.failure(error);
    } finally {
      discard();
    }
  }

  /** An abort, a timeout or a closed client is the real cause of whatever failed after it. */
  private failure(error: unknown): Error {
    this.deadline.throwIfEnded();
    this.transport.throwIfClosed();
    if (error instanceof HttpError || error instanceof PrivateAddressError) return error;
    return asLocalError(error) ?? networkError(error, this.progress);
  }

  private error(code: HttpErrorCode, message: string, cause?: unknown): HttpError {
    return new HttpError(code, message, this.progress, cause);
  }
}
