import { checkPlainData } from '../generate/plain-data.ts';
import type { ServedConfig } from '../generate/project-config.ts';
import type { ServeOptions } from '../generate/serve/options.ts';
import { createSite } from '../generate/serve/site.ts';
import { type Middleware, nodeMiddleware } from './node-middleware.ts';

/**
 * Middleware for Express and `node:http`. It answers `/robots.txt`, and marks other responses
 * noindex where the config says so. A bad config throws here.
 *
 * @example app.use(robots(config, { stagingHosts: 'staging.example.com' }));
 */
export function robots(config: ServedConfig, options: ServeOptions = {}): Middleware {
  checkPlainData(options, ['options']);
  const followsExpress = options.trustProxy === undefined;
  const site = createSite(config, followsExpress ? { ...options, trustProxy: true } : options);
  return nodeMiddleware(site, followsExpress);
}
