import { refuse } from '../generate/findings.ts';
import { checkPlainData } from '../generate/plain-data.ts';
import type { ServedConfig } from '../generate/project-config.ts';
import { handlerOf, type RobotsHandler } from '../generate/serve/handler.ts';
import type { ServeOptions } from '../generate/serve/options.ts';
import { createSite } from '../generate/serve/site.ts';
import { warnOnce } from '../generate/serve/warn-once.ts';

export interface NextRobots {
  /** For `app/robots.txt/route.ts`. Next.js derives HEAD from it. */
  readonly GET: (request: Request) => Response;
  /** For `proxy.ts`, or `middleware.ts` before Next.js 16: `withNoindex(request, NextResponse.next())`. */
  readonly withNoindex: RobotsHandler['withNoindex'];
}

/**
 * Serves a config from a Next.js app. A bad config fails `next build`.
 *
 * @example export const { GET } = robots(config, { stagingHosts: '*.vercel.app' });
 */
export function robots(config: ServedConfig, options: ServeOptions = {}): NextRobots {
  checkPlainData(options, ['options']);
  // Next.js puts values in place of these two expressions when it bundles the app.
  const basePath = process.env.__NEXT_ROUTER_BASEPATH;
  const isEdge = process.env.NEXT_RUNTIME === 'edge';

  // Edge middleware has globals of its own and would repeat the route's warnings, so they wait for GET.
  const unprinted: string[] = [];
  const { onWarning = isEdge ? (warning: string) => unprinted.push(warning) : warnOnce } = options;
  const site = createSite(config, { ...options, onWarning });
  const handler = handlerOf(site);
  if (basePath) onWarning(basePathWarning(basePath));

  function GET(request: Request): Response {
    for (const warning of unprinted.splice(0)) warnOnce(warning);
    // Reading a header stops Next.js from prerendering. Where it is forced to, there are none.
    if (site.hasStagingHosts && [...request.headers].length === 0)
      refuse(['stagingHosts'], 'prerendered');
    return handler(request);
  }

  return {
    GET,
    withNoindex: (request, response) => handler.withNoindex(asSent(request, basePath), response),
  };
}

/** A route handler gets its URL without the base path, but patterns are about the whole path. */
function asSent(request: Request & { nextUrl?: { basePath: string } }, basePath = ''): Request {
  if (!basePath || request.nextUrl?.basePath !== '') return request;
  const { origin, pathname, search } = new URL(request.url);
  return new Request(origin + basePath + pathname + search, { headers: request.headers });
}

const basePathWarning = (basePath: string) =>
  `basePath: the file is served at ${basePath}/robots.txt, but crawlers read only /robots.txt. ` +
  `Unless that already leads there, add this to redirects in next.config.js: { source: '/robots.txt', destination: '${basePath}/robots.txt', basePath: false, permanent: false }`;
