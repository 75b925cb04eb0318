import { createHash } from 'node:crypto';
import { validateHeaderName, validateHeaderValue } from 'node:http';
import { CAN_RUN_UNDICI } from '../runtime.ts';
import type { ProxyUsed } from './errors.ts';
import { LocalError } from './errors.ts';
import type { Fetch, Route, Sender, Via } from './sender.ts';
import { hostOf, normalHost, proxyOf, targetOf } from './urls.ts';

// Taken now, since a program may replace the global with a fetch that is built on this one.
const standardFetch = globalThis.fetch;

export interface HttpOptions {
  readonly userAgent: string;
  /** Sends every request, in place of undici. It cannot be given a proxy. */
  readonly fetch?: Fetch | undefined;
  /** Whether the user could have passed `fetch`. Only then does an error advise it. */
  readonly hasFetchOption?: boolean;
  /** An http:// or https:// URL, with credentials if it needs them. */
  readonly proxy?: string | ((url: URL) => string | undefined);
  readonly allowPrivateNetwork?: boolean;
  /** Host names that the user typed, which may be private. */
  readonly trustedHosts?: readonly string[];
  /** Sent to exactly that origin, on any hop; never to another, not even its http:// twin. */
  readonly credentials?: { readonly origin: string; readonly headers: Record<string, string> };
}

export const describeProxy = ({ host, href }: URL): ProxyUsed => ({
  host,
  id: createHash('sha256').update(href).digest('base64'),
});

/** The HTTP parser sets these, and a request that has them fails as if the site were down. */
const RESERVED_HEADER = /^(?:transfer-encoding|content-length|keep-alive|upgrade|expect)$/i;

/** Throws for a header that cannot be sent, and puts the names in lower case. */
export function checkedHeaders(headers: Record<string, string> = {}): Record<string, string> {
  const checked: Record<string, string> = {};
  for (const [name, value] of Object.entries(headers)) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    if (RESERVED_HEADER.test(name)) throw new TypeError(`The ${name} header cannot be set.`);
    checked[name.toLowerCase()] = value;
  }
  return checked;
}

async function loadSender({ fetch: userFetch, hasFetchOption }: HttpOptions): Promise<Sender> {
  if (userFetch) return new (await import('./fetch-sender.ts')).FetchSender(userFetch);
  if (CAN_RUN_UNDICI) return new (await import('./undici-sender.ts')).UndiciSender(standardFetch);
  const advice = hasFetchOption
    ? 'Pass the fetch option, as in createClient({ userAgent, fetch })'
    : 'Run this on Node';
  throw new LocalError(`undici does not run here. ${advice}`);
}

/** What `get` and `fetch` share: the connections, and the route and headers for each URL. */
export class Transport {
  readonly userAgent: string;
  private readonly options: HttpOptions;
  private readonly trustedHosts: ReadonlySet<string>;
  private readonly credentials: HttpOptions['credentials'];
  private loading: Promise<Sender> | undefined;
  private isClosed = false;

  constructor(options: HttpOptions) {
    const { userAgent, proxy, trustedHosts, credentials } = options;
    validateHeaderValue('User-Agent', userAgent);
    if (proxy && typeof proxy === 'string') proxyOf(proxy);
    this.userAgent = userAgent;
    this.options = options;
    this.trustedHosts = new Set(trustedHosts?.map(normalHost));
    this.credentials = credentials && {
      origin: targetOf(credentials.origin).origin,
      headers: checkedHeaders(credentials.headers),
    };
  }

  /** Loading undici takes about 100 ms, so it waits for the first request. */
  sender(): Promise<Sender> {
    this.throwIfClosed();
    this.loading ??= loadSender(this.options);
    return this.loading;
  }

  routeTo(url: URL, via?: Via): Route {
    const { allowPrivateNetwork } = this.options;
    const { proxy } = via ?? this.options;
    const chosen = typeof proxy === 'function' ? proxy(new URL(url)) : proxy;
    return {
      url,
      proxy: chosen ? proxyOf(chosen) : undefined,
      mayBePrivate: allowPrivateNetwork === true || this.trustedHosts.has(hostOf(url)),
    };
  }

  credentialsFor(url: URL): Record<string, string> | undefined {
    return url.origin === this.credentials?.origin ? this.credentials.headers : undefined;
  }

  throwIfClosed(): void {
    if (this.isClosed) throw new Error('The client is closed.');
  }

  async close(): Promise<void> {
    this.isClosed = true;
    (await this.loading?.catch(() => undefined))?.close();
  }
}
