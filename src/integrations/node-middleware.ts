import type { IncomingMessage, ServerResponse } from 'node:http';
import onHeaders from 'on-headers';
import { type HeaderReader, noindexHeaders, type ServedSite } from '../generate/serve/site.ts';

export type Middleware = (
  request: IncomingMessage,
  response: ServerResponse,
  next?: () => void,
) => void;

/** What Express adds to a request. */
type AppRequest = IncomingMessage & {
  originalUrl?: string;
  app?: {
    get?(setting: 'trust proxy fn'): ((address?: string, hop?: number) => boolean) | undefined;
  };
};

/** Express's own `request.host` will not do: in Express 4 it has no port. */
const expressTrustsProxy = ({ app, socket }: AppRequest) =>
  app?.get?.('trust proxy fn')?.(socket.remoteAddress, 0) === true;

/** With `followsExpress`, the site sees X-Forwarded headers only if `trust proxy` accepts the sender. */
export function nodeMiddleware(site: ServedSite, followsExpress = false): Middleware {
  return (request: AppRequest, response, next) => {
    const url = request.originalUrl ?? request.url ?? '';
    const { headers } = request;
    const header: HeaderReader = (name) => {
      if (name === 'host') return headers.host ?? headers[':authority']?.toString();
      const value = headers[name]?.toString();
      const needsTrust = followsExpress && value !== undefined && name.startsWith('x-forwarded-');
      return needsTrust && !expressTrustsProxy(request) ? undefined : value;
    };

    const cause = site.noindexCause(url, header);
    if (cause) {
      // At the last moment, so that the app's own headers neither replace ours nor are lost.
      onHeaders(response, () => {
        const appTag = [response.getHeader('x-robots-tag') ?? []].flat().join(', ');
        for (const [name, value] of noindexHeaders(cause, appTag)) response.setHeader(name, value);
      });
    }

    if (url === '/robots.txt' || url.startsWith('/robots.txt?')) {
      const answer = site.answer(request.method ?? 'GET', header);
      response.writeHead(answer.status, answer.headers).end(answer.body);
    } else if (next) next();
    else response.writeHead(404).end();
  };
}
