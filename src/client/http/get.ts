import { ACCEPT_ENCODING, contentOf } from './body.ts';
import { Deadline } from './deadline.ts';
import {
  HttpError,
  type HttpErrorCode,
  networkError,
  PrivateAddressError,
  type Progress,
} from './errors.ts';
import { asLocalError, LocalError } from './local-fault.ts';
import type { Reply, Sender, Via } from './sender.ts';
import { checkedHeaders, describeProxy, type Transport } from './transport.ts';
import { escapedLocation, parseTarget, targetOf } from './urls.ts';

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

const isRedirect = (status: number) => status >= 300 && status < 400 && status !== 304;

/** One GET, through its redirects to the end of its body. */
export class Get {
  private readonly transport: Transport;
  private readonly options: GetOptions;
  private readonly first: URL;
  private readonly deadline: Deadline;
  private progress: Progress;

  constructor(transport: Transport, url: string | URL, options: GetOptions) {
    const { timeout, signal } = options;
    if (!(timeout > 0)) throw new RangeError('A timeout is a number of milliseconds above 0.');
    this.transport = transport;
    this.options = options;
    this.first = targetOf(url);
    this.progress = { url: this.first.href, redirects: [] };
    this.deadline = new Deadline(timeout, signal, () => {
      const verb = this.progress.status ? 'finish answering' : 'answer';
      return this.error('timeout', `did not ${verb} within ${timeout / 1000} s`);
    });
  }

  async follow(sender: Sender): Promise<HttpResponse> {
    try {
      for (let url = this.first; ; ) {
        const via = url.origin === this.first.origin ? this.options.via : undefined;
        const route = this.transport.routeTo(url, via);
        if (route.proxy) this.progress = { ...this.progress, proxy: describeProxy(route.proxy) };
        this.deadline.throwIfEnded();
        const reply = await sender.get(route, this.headersFor(url), this.deadline).catch(this.fail);
        const progress = { ...this.progress, status: reply.status, headers: reply.headers };
        this.progress = progress;
        if (!isRedirect(reply.status)) return this.responseOf(reply, progress);
        reply.discard();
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
      reply.discard();
    };
    this.deadline.onEnd(discard);
    return { ...progress, body: this.read(reply, discard), discard };
  }

  private async *read({ body, encodings }: Reply, discard: () => void) {
    try {
      for await (const chunk of contentOf(body, this.options.maxBytes, this.progress, encodings)) {
        this.deadline.throwIfEnded();
        yield chunk;
      }
    } catch (error) {
      this.fail(error);
    } finally {
      discard();
    }
  }

  private readonly fail = (error: unknown): never => {
    if (error instanceof LocalError) throw error;
    // An abort, a timeout or a closed client is the real cause of whatever failed after it.
    this.deadline.throwIfEnded();
    this.transport.throwIfClosed();
    if (error instanceof HttpError || error instanceof PrivateAddressError) throw error;
    throw asLocalError(error) ?? networkError(error, this.progress);
  };

  private error(code: HttpErrorCode, message: string, cause?: unknown): HttpError {
    return new HttpError(code, message, this.progress, cause);
  }
}
