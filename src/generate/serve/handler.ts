import type { ServedConfig } from '../project-config.ts';
import type { ServeOptions } from './options.ts';
import { createSite, type HeaderReader, noindexHeaders, type ServedSite } from './site.ts';

export interface RobotsHandler {
  /** Answers a request for `/robots.txt`. */
  (request: Request): Response;
  /** Adds `X-Robots-Tag: noindex` to any other response that should have it. */
  withNoindex(request: Request, response: Response): Response;
}

/**
 * Serves a config wherever there is a `Request` and a `Response`. A bad config throws here.
 *
 * @example const robots = robotsHandler(config, { stagingHosts: '*.vercel.app' });
 */
export function robotsHandler(config: ServedConfig, options: ServeOptions = {}): RobotsHandler {
  return handlerOf(createSite(config, options));
}

export function handlerOf(site: ServedSite): RobotsHandler {
  function handler(request: Request): Response {
    const { status, headers, body } = site.answer(request.method, headerReader(request));
    // A copy, since some servers add their middleware's headers to the object that they are given.
    return new Response(body, { status, headers: { ...headers } });
  }

  function withNoindex(request: Request, response: Response): Response {
    const cause = site.noindexCause(request.url, headerReader(request));
    // An upgrade or a network error is no page, and cannot be copied.
    if (cause === undefined || response.status < 200) return response;
    const headers = noindexHeaders(cause, response.headers.get('x-robots-tag') ?? '');
    const mark = (target: Response) => {
      for (const [name, value] of headers) target.headers.set(name, value);
      return target;
    };
    try {
      return mark(response);
    } catch {
      // The headers of a redirect, or of what `fetch` returned, are read-only.
      return mark(new Response(response.body, response));
    }
  }

  return Object.assign(handler, { withNoindex });
}

/** Host comes before the URL, in which some frameworks put the address that they listen on. */
function headerReader(request: Request): HeaderReader {
  return (name) =>
    request.headers.get(name) ?? (name === 'host' ? new URL(request.url).host : null);
}
