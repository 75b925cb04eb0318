import { subscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { buildConnector, Client, type Dispatcher } from 'undici';
import { checkLiteral, checkNameForProxy, publicLookup } from './address-rule.ts';
import { proxyError } from './errors.ts';
import { hideInterimResponses } from './interim-responses.ts';
import type { Route } from './sender.ts';
import { hostOf } from './urls.ts';

const CONNECT_TIMEOUT = 60_000;
const MAX_HEADER_BYTES = 65_536;
// Made once: nearly every connection ends with it, and a stack trace is costly.
const CLOSED = new Error('the connection was closed');
const connectAnywhere = buildConnector({ timeout: CONNECT_TIMEOUT });
const connectPublic = buildConnector({ timeout: CONNECT_TIMEOUT, lookup: publicLookup });

const sendListeners = new WeakMap<Socket, () => void>();
// undici publishes this just before it writes a request to a connected socket.
subscribe('undici:client:sendHeaders', (message) => {
  sendListeners.get((message as { socket: Socket }).socket)?.();
});

function proxyHeaders({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const pair = Buffer.from(percentDecode(`${username}:${password}`));
  return { 'proxy-authorization': `Basic ${pair.toString('base64')}` };
}

const blame = (proxy: URL) => (cause: NodeJS.ErrnoException) => {
  throw proxyError(proxy, cause.message || String(cause.code), cause);
};

/**
 * One socket to one origin, for one request at a time. It can be ended while it is still connecting.
 * undici's Agent ignores an abort then, and keeps the request and its socket until its own timeout.
 */
export class Connection {
  readonly client: Client;
  /** Whether it has already served a request. */
  reused = false;
  /** The proxy, until it has accepted the connection. */
  awaitedProxy: URL | undefined;
  private readonly route: Route;
  private socket: Socket | undefined;
  private expectResponse: (() => void) | undefined;
  private onSent: (() => void) | undefined;

  constructor(route: Route) {
    if (!route.mayBePrivate) checkLiteral(hostOf(route.url));
    this.route = route;
    this.client = new Client(route.url.origin, {
      maxHeaderSize: MAX_HEADER_BYTES,
      connect: (_, done) => {
        this.open().then(
          (socket) => {
            this.expectResponse = hideInterimResponses(socket, MAX_HEADER_BYTES);
            sendListeners.set(socket, () => this.onSent && queueMicrotask(this.onSent));
            done(null, socket);
          },
          (error) => done(error, null),
        );
      },
    });
  }

  /** The proxy that is handed whole requests. HTTPS goes through a tunnel instead. */
  get forwarder(): URL | undefined {
    return this.route.url.protocol === 'http:' ? this.route.proxy : undefined;
  }

  /** The error, if the other side has reset the connection. */
  get reset(): Error | undefined {
    const error: NodeJS.ErrnoException | null | undefined = this.socket?.errored;
    return error?.code === 'ECONNRESET' ? error : undefined;
  }

  /** Gets ready for a request, and gives it as it is sent on this connection. */
  prepare<Request extends Dispatcher.DispatchOptions>(
    request: Request,
    onSent?: () => void,
  ): Request {
    this.onSent = onSent;
    this.expectResponse?.();
    if (!this.forwarder) return request;
    const headers = { ...request.headers, ...proxyHeaders(this.forwarder) };
    return { ...request, path: this.route.url.origin + request.path, headers };
  }

  destroy(): void {
    this.client.destroy(CLOSED, () => {});
    // Only an error tells the connector to give up.
    this.socket?.on('error', () => {}).destroy(CLOSED);
  }

  private async open(): Promise<Socket> {
    const { url, proxy, mayBePrivate } = this.route;
    if (!proxy) return this.connect(url, mayBePrivate ? connectAnywhere : connectPublic);
    if (!mayBePrivate) await checkNameForProxy(hostOf(url));
    this.awaitedProxy = proxy;
    const socket = await this.connect(proxy, connectAnywhere).catch(blame(proxy));
    this.awaitedProxy = undefined;
    if (this.forwarder) return socket;
    await this.openTunnel(proxy, socket);
    return this.connect(url, connectAnywhere, socket);
  }

  private async openTunnel(proxy: URL, socket: Socket): Promise<void> {
    const { hostname, port } = this.route.url;
    const authority = `${hostname}:${port || 443}`;
    let isUsed = false;
    const client = new Client(`http://${proxy.host}`, {
      connect: (_, done) => {
        if (isUsed) return done(new Error('it closed the connection'), null);
        isUsed = true;
        queueMicrotask(() => done(null, socket));
      },
    });
    const headers = { host: authority, ...proxyHeaders(proxy) };
    const { statusCode } = await client.connect({ path: authority, headers }).catch(blame(proxy));
    if (statusCode >= 200 && statusCode < 300) return;
    socket.destroy();
    // With a 5xx a proxy says that it could not reach the site. Any other refusal is its own.
    if (statusCode < 500) throw proxyError(proxy, `it answered ${statusCode}`);
    const message = `the proxy ${proxy.host} answered ${statusCode}`;
    throw Object.assign(new Error(message), { code: 'BAD_GATEWAY' });
  }

  private connect(url: URL, connector: buildConnector.connector, httpSocket?: Socket) {
    return new Promise<Socket>((resolve, reject) => {
      if (this.client.destroyed) throw CLOSED;
      const { host, protocol, port } = url;
      const options = { hostname: hostOf(url), host, protocol, port, httpSocket };
      // The connector returns its socket, though its type does not say so.
      this.socket = connector(options, (error, socket) =>
        error ? reject(error) : resolve(socket),
      ) as unknown as Socket;
    });
  }
}
