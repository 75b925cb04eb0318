// Playwright's own routing does not see redirects, so this uses Chromium's DevTools protocol.
import type { Client } from '../../client/index.ts';
import {
  devToolsOf,
  mainFrameOf,
  type Page,
  type PausedRequest,
  sendOrBlock,
} from './dev-tools.ts';
import type { Context, Crawler, Hop } from './internals.ts';
import { OutsideRequests } from './outside-requests.ts';
import { removeInlineRules } from './speculation.ts';
import type { Turn } from './turns.ts';
import type { Gate, Visit } from './visit.ts';

export interface BrowserSettings {
  readonly client: Client;
  readonly userAgent: string;
  readonly patience: number;
  currentVisit(): Visit;
}

const pageOf = (context: Context) => (context as Context & { page: Page }).page;

/** Judges what a page asks for, and paces its documents. */
export function guardBrowser(crawler: Crawler, settings: BrowserSettings): void {
  const navigate = crawler._navigationHandler?.bind(crawler);
  if (!navigate) return;
  const outside = new OutsideRequests(settings.client, settings.userAgent);
  // First, so that where the user's own hooks take the page, as to log in, stays their affair.
  const register = (context: Context) => registerPage(pageOf(context), outside);
  crawler.preNavigationHooks = [register, ...(crawler.preNavigationHooks ?? [])];
  crawler._navigationHandler = async (context, options) => {
    const visit = settings.currentVisit();
    let navigationGate: Gate | undefined = visit.startNavigation(settings.patience);
    const gateFor = (isMainFrame: boolean) => (isMainFrame && navigationGate) || visit.gate;
    await interceptRequests(context, gateFor, outside, settings);
    try {
      return await navigate(visit.resumeAt ? resumed(context, visit.resumeAt) : context, options);
    } finally {
      navigationGate = undefined;
    }
  };
}

async function registerPage(page: Page, outside: OutsideRequests): Promise<void> {
  const mainFrame = await mainFrameOf(await devToolsOf(page));
  outside.mainFrames.add(mainFrame);
  page.once('close', () => outside.mainFrames.delete(mainFrame));
  await Promise.all([outside.watchBrowserOf(page), removeInlineRules(page)]);
}

function resumed(context: Context, { url, method, body }: Hop): Context {
  // The request's own headers, such as credentials, were meant for its own origin.
  const headers = url.origin === new URL(context.request.url).origin ? {} : { headers: {} };
  const request = { ...context.request, ...headers, url: url.href, method, payload: body };
  return { ...context, request };
}

async function interceptRequests(
  context: Context,
  gateFor: (isMainFrame: boolean) => Gate,
  outside: OutsideRequests,
  { client, userAgent }: BrowserSettings,
): Promise<void> {
  const page = pageOf(context);
  const proxy = context.proxyInfo?.url;
  const devTools = await devToolsOf(page);
  const mainFrame = await mainFrameOf(devTools);
  // A frame loads one document at a time, and one that it abandons never pauses again.
  const turnOfFrame = new Map<string, Turn>();
  let isClosed = false;
  page.once('close', () => {
    isClosed = true;
    for (const [frameId, turn] of turnOfFrame) {
      outside.pacedFrames.delete(frameId);
      void turn.end();
    }
  });

  async function admit({ frameId, resourceType, request }: PausedRequest): Promise<void> {
    const { url, method, postData: body } = request;
    if (resourceType !== 'Document') {
      const site = await client.loadVia(url, { proxy });
      if (!site.isAllowed(url)) throw new Error(`robots.txt forbids ${url}.`);
      return;
    }
    await turnOfFrame.get(frameId)?.end();
    const hop = { url: new URL(url), method, headers: {}, body };
    const turn = await gateFor(frameId === mainFrame)(hop, proxy);
    // The frame may have started on another document during the wait.
    void turnOfFrame.get(frameId)?.end();
    turnOfFrame.set(frameId, turn);
    if (isClosed) await turn.end();
    else outside.pacedFrames.add(frameId);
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
    return sendOrBlock(devTools, paused, admit(paused), userAgent);
  }

  // An answer fails if the page has closed in the meantime, and then none is needed.
  devTools.on('Fetch.requestPaused', (paused) => void handle(paused).catch(() => {}));
  const patterns = [
    { urlPattern: 'http*' },
    { urlPattern: 'http*', resourceType: 'Document', requestStage: 'Response' },
  ];
  await devTools.send('Fetch.enable', { patterns });
}
