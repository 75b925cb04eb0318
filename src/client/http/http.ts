import { Get, type GetOptions, type HttpResponse } from './get.ts';
import type { Via } from './sender.ts';
import { type HttpOptions, Transport } from './transport.ts';
import { targetOf } from './urls.ts';

export { HttpError, PrivateAddressError } from './errors.ts';
export type { GetOptions, HttpOptions, HttpResponse };

export interface Http {
  /**
   * Follows redirects, and gives a response of any other status. Throws `HttpError` for what the
   * site does, `PrivateAddressError` if `url` itself is refused, `LocalError` for a fault of this
   * machine or its proxy, and the signal's reason on abort.
   */
  get(url: string | URL, options: GetOptions): Promise<HttpResponse>;
  /** One hop of a standard fetch, through the same connections, address rule and proxy. */
  fetch(
    url: string | URL,
    init?: RequestInit & { via?: Via },
    onSent?: () => void,
  ): Promise<Response>;
  /** Ends every connection, and the requests that are still on them. */
  close(): Promise<void>;
}

export function createHttp(options: HttpOptions): Http {
  const transport = new Transport(options);
  return {
    async get(url, getOptions) {
      // Loading comes first, so that it does not count against the site's time.
      const sender = await transport.sender();
      return new Get(transport, url, getOptions).follow(sender);
    },
    async fetch(input, { via, ...init } = {}, onSent) {
      const url = targetOf(input);
      const route = transport.routeTo(url, via);
      const headers = new Headers(init.headers);
      const defaults = { 'user-agent': transport.userAgent, ...transport.credentialsFor(url) };
      for (const [name, value] of Object.entries(defaults)) {
        if (!headers.has(name)) headers.set(name, value);
      }
      return (await transport.sender()).fetch(route, { ...init, headers }, onSent);
    },
    close: () => transport.close(),
  };
}
