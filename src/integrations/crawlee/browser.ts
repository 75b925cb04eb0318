// Playwright's own routing does not see redirects, so this uses Chromium's DevTools protocol.
import type { Client } from '../../client/index.ts';
import type { Context, Crawler, Hop } from './internals.ts';
import type { Turn } from './turns.ts';
import type { Gate, Visit } from './visit.ts';

/** It pauses once before it is sent and, if it is for a document, again with its response. */
interface PausedRequest {
  readonly requestId: string;
  readonly frameId: string;
  readonly resourceType: string;
  readonly request: {
    url: string;
    method: string;
    headers: Record<string, string>;
    postData?: string;
  };
  readonly responseErrorReason?: string;
  readonly responseStatusCode?: number;
  readonly responseHeaders?: readonly { name: string; value: string }[];
}

interface DevTools {
  send(method: 'Page.getFrameTree'): Promise<{ frameTree: { frame: { id: string } } }>;
  send(method: string, parameters: object): Promise<unknown>;
  on(event: 'Fetch.requestPaused', listener: (paused: PausedRequest) => void): unknown;
}

type Page = { once(event: 'close', listener: () => void): unknown } & (
  | { createCDPSession(): Promise<DevTools> } // Puppeteer
  | { context(): { newCDPSession(page: unknown): Promise<DevTools> } } // Playwright
);

export interface BrowserSettings {
  readonly client: Client;
  readonly userAgent: string;
  readonly patience: number;
  currentVisit(): Visit;
}

/** Judges what a page asks for, and paces its documents. */
export function guardBrowser(crawler: Crawler, settings: BrowserSettings): void {
  const navigate = crawler._navigationHandler?.bind(crawler);
  if (!navigate) return;
  crawler._navigationHandler = async (context, options) => {
    const visit = settings.currentVisit();
    let navigationGate: Gate | undefined = visit.startNavigation(settings.patience);
    const gateFor = (isMainFrame: boolean) => (isMainFrame && navigationGate) || visit.gate;
    await interceptRequests((context as Context & { page: Page }).page, gateFor, settings);
    try {
      return await navigate(visit.resumeAt ? resumed(context, visit.resumeAt) : context, options);
    } finally {
      navigationGate = undefined;
    }
  };
}

function resumed(context: Context, { url, method, body }: Hop): Context {
  // The request's own headers, such as credentials, were meant for its own origin.
  const headers = url.origin === new URL(context.request.url).origin ? {} : { headers: {} };
  const request = { ...context.request, ...headers, url: url.href, method, payload: body };
  return { ...context, request };
}

async function interceptRequests(
  page: Page,
  gateFor: (isMainFrame: boolean) => Gate,
  { client, userAgent }: BrowserSettings,
): Promise<void> {
  const devTools = await ('createCDPSession' in page
    ? page.createCDPSession()
    : page.context().newCDPSession(page));
  const mainFrame = (await devTools.send('Page.getFrameTree')).frameTree.frame.id;
  // A frame loads one document at a time, and one that it abandons never pauses again.
  const turnOfFrame = new Map<string, Turn>();
  let isClosed = false;
  page.once('close', () => {
    isClosed = true;
    for (const turn of turnOfFrame.values()) void turn.end();
  });

  async function admit({ frameId, resourceType, request }: PausedRequest): Promise<void> {
    const { url, method, postData: body } = request;
    if (resourceType !== 'Document') {
      if (!(await client.isAllowed(url))) throw new Error(`robots.txt forbids ${url}.`);
      return;
    }
    await turnOfFrame.get(frameId)?.end();
    const turn = await gateFor(frameId === mainFrame)({
      url: new URL(url),
      method,
      headers: {},
      body,
    });
    // The frame may have started on another document during the wait.
    void turnOfFrame.get(frameId)?.end();
    turnOfFrame.set(frameId, turn);
    if (isClosed) await turn.end();
  }

  async function handle(paused: PausedRequest): Promise<unknown> {
    const { requestId, frameId, responseStatusCode: statusCode, responseHeaders = [] } = paused;
    if (statusCode !== undefined || paused.responseErrorReason !== undefined) {
      const headers = Object.fromEntries(
        responseHeaders.map(({ name, value }) => [name.toLowerCase(), value]),
      );
      const ending = turnOfFrame
        .get(frameId)
        ?.end(statusCode ? { statusCode, headers } : undefined);
      return Promise.all([ending, devTools.send('Fetch.continueRequest', { requestId })]);
    }
    try {
      await admit(paused);
    } catch {
      return devTools.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    }
    // Client hints would name the browser that Crawlee imitates.
    const headers = Object.entries(paused.request.headers)
      .filter(([name]) => !/^(?:user-agent$|sec-ch-ua)/i.test(name))
      .concat([['user-agent', userAgent]])
      .map(([name, value]) => ({ name, value }));
    return devTools.send('Fetch.continueRequest', { requestId, headers });
  }

  // An answer fails if the page has closed in the meantime, and then none is needed.
  devTools.on('Fetch.requestPaused', (paused) => void handle(paused).catch(() => {}));
  const patterns = [
    { urlPattern: 'http*' },
    { urlPattern: 'http*', resourceType: 'Document', requestStage: 'Response' },
  ];
  await devTools.send('Fetch.enable', { patterns });
}
