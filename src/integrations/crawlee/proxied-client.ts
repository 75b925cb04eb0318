import { Client, createClient } from '../../client/client.ts';
import { createHttp, type Http } from '../../client/http/http.ts';
import { type ClientOptions, settingsOf } from '../../client/options.ts';
import type { ProxyConfiguration } from './internals.ts';

/** A client whose requests for robots.txt take the crawler's proxies, unless it has one of its own. */
export function clientFor(options: ClientOptions, proxies: ProxyConfiguration | undefined): Client {
  if (!proxies || options.proxy) return createClient(options);
  const settings = settingsOf(options);
  const { userAgent, allowPrivateNetwork } = settings;

  async function httpFor(url: string | URL): Promise<Http> {
    // Tiered proxies and `newUrlFunction` choose by the request.
    const request = { url: String(url), userData: {} };
    const proxy = (await proxies?.newProxyInfo(undefined, { request }))?.url;
    return createHttp({ userAgent, allowPrivateNetwork, proxy });
  }

  const http: Http = {
    get: async (url, ...rest) => (await httpFor(url)).get(url, ...rest),
    fetch: async (url, ...rest) => (await httpFor(url)).fetch(url, ...rest),
    // The adapter never closes its client: idle connections end by themselves.
    async close() {},
  };
  return new Client(http, settings);
}
