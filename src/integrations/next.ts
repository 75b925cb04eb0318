import { ConfigError } from '../generate/config.ts';
import { handlerOf, type RobotsHandler } from '../generate/serve/handler.ts';
import type { ServeOptions } from '../generate/serve/options.ts';
import type { ServedConfig } from '../generate/serve/project-config.ts';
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
  const site = createSite(config, options);
  const handler = handlerOf(site);
  // Next.js puts the value in place of this expression when it bundles the app.
  const basePath = process.env.__NEXT_ROUTER_BASEPATH;
  if (basePath) (options.onWarning ?? warnOnce)(basePathWarning(basePath));

  function GET(request: Request): Response {
    // Reading a header stops Next.js from prerendering. Where it is forced to, there are none.
    if (site.hasStagingHosts && [...request.headers].length === 0) {
      throw new ConfigError(
        'stagingHosts',
        "a prerendered route has no host to go by. Remove dynamic = 'force-static' from the route.",
      );
    }
    return handler(request);
  }

  return { GET, withNoindex: handler.withNoindex };
}

const basePathWarning = (basePath: string) =>
  `basePath: the file is served at ${basePath}/robots.txt, but crawlers read only /robots.txt. ` +
  `Add this to redirects in next.config.js: { source: '/robots.txt', destination: '${basePath}/robots.txt', basePath: false, permanent: false }`;
