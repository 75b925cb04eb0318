import { unescape as unescapeLogin } from 'node:querystring';
import { RobotsFile } from '../check/robots-file.ts';
import { fetchRobots } from '../client/fetch-robots.ts';
import { createHttp, type Http, type HttpOptions } from '../client/http/http.ts';
import { OWN_USER_AGENT } from '../client/own-agent.ts';
import type { NetworkOptions } from './network-options.ts';
import type { ListOptions } from './options.ts';
import { proxyFor } from './proxy-variables.ts';
import { urlOfList } from './source-url.ts';

/** A command's way to the web. */
export class Network {
  readonly http: Http;
  /** In milliseconds. */
  readonly timeout: number | undefined;

  /**
   * `typed` are the absolute URLs on the command line. Their hosts may be private, as may that of a
   * sitemap given with --urls, and those of `others`, which get no header or password.
   */
  constructor(
    options: NetworkOptions & ListOptions,
    typed: readonly string[],
    others: readonly string[] = [],
  ) {
    const sitemap = (options.urls ?? []).flatMap((list) => urlOfList(list) ?? []);
    const urls = typed
      .concat(sitemap)
      .filter((url) => URL.canParse(url))
      .map((url) => new URL(url));
    this.timeout = options.timeout && options.timeout * 1000;
    this.http = createHttp({
      userAgent: OWN_USER_AGENT,
      proxy: proxyFor,
      allowPrivateNetwork: options.allowPrivateNetwork,
      trustedHosts: [...urls, ...others].map((url) => new URL(url).hostname),
      credentials: credentialsOf(options, urls),
    });
  }

  async robotsOf(site: string): Promise<RobotsFile> {
    const { outcome, body } = await fetchRobots(this.http, site, { timeout: this.timeout });
    return new RobotsFile({
      name: `${site}/robots.txt`,
      bytes: body ?? new Uint8Array(),
      site,
      fetch: outcome,
    });
  }
}

function credentialsOf(options: NetworkOptions, urls: URL[]): HttpOptions['credentials'] {
  const headers = new Headers();
  for (const header of options.header ?? []) appendHeader(headers, header);
  const login = urls.find(({ username, password }) => username || password);
  const user = options.user ?? (login && unescapeLogin(`${login.username}:${login.password}`));
  if (user !== undefined) {
    if (!user.includes(':')) throw new Error('--user takes name:password.');
    headers.set('authorization', `Basic ${Buffer.from(user).toString('base64')}`);
  }
  if ([...headers].length === 0) return undefined;
  const [origin, ...others] = new Set(urls.map((url) => url.origin));
  if (origin === undefined || others.length > 0) {
    const typed = origin === undefined ? 'none' : [origin, ...others].join(' and ');
    throw new Error(
      `Headers and passwords go to one site only, the one on the command line, and this has ${typed}. Name exactly one.`,
    );
  }
  return { origin, headers: Object.fromEntries(headers) };
}

function appendHeader(headers: Headers, header: string): void {
  const colon = header.indexOf(':');
  try {
    headers.append(header.slice(0, Math.max(colon, 0)).trim(), header.slice(colon + 1));
  } catch {
    // The header is not repeated, since it is often a secret.
    throw new Error('--header takes "Name: value", in ASCII and on one line.');
  }
}
