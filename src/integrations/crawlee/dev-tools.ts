// The parts of Chromium's DevTools protocol that the guards use, through Playwright or Puppeteer.

/** It pauses once before it is sent and, if it is for a document, again with its response. */
export interface PausedRequest {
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

export interface DevTools {
  send(method: 'Page.getFrameTree'): Promise<{ frameTree: { frame: { id: string } } }>;
  send(method: string, parameters: object): Promise<unknown>;
  on(event: 'Fetch.requestPaused', listener: (paused: PausedRequest) => void): unknown;
}

interface PuppeteerPage {
  evaluateOnNewDocument(script: string): Promise<unknown>;
  createCDPSession(): Promise<DevTools>;
  browser(): { target(): { createCDPSession(): Promise<DevTools> } };
}

interface PlaywrightPage {
  context(): {
    addInitScript(script: string): Promise<unknown>;
    newCDPSession(page: unknown): Promise<DevTools>;
    /** Older versions give `null` for a persistent context. */
    browser(): { newBrowserCDPSession(): Promise<DevTools> } | null;
  };
}

export type Page = { once(event: 'close', listener: () => void): unknown } & (
  | PuppeteerPage
  | PlaywrightPage
);

export const devToolsOf = (page: Page): Promise<DevTools> =>
  'createCDPSession' in page ? page.createCDPSession() : page.context().newCDPSession(page);

export const browserOf = (page: Page): object | null =>
  'createCDPSession' in page ? page.browser() : page.context().browser();

export const browserDevToolsOf = (page: Page): Promise<DevTools> | undefined =>
  'createCDPSession' in page
    ? page.browser().target().createCDPSession()
    : page.context().browser()?.newBrowserCDPSession();

export const mainFrameOf = async (devTools: DevTools): Promise<string> =>
  (await devTools.send('Page.getFrameTree')).frameTree.frame.id;

/** Sends the request as the crawler if `admission` resolves, and fails it otherwise. */
export async function sendOrBlock(
  devTools: DevTools,
  { requestId, request }: PausedRequest,
  admission: Promise<void>,
  userAgent: string,
): Promise<unknown> {
  try {
    await admission;
  } catch {
    return devTools.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
  }
  // Client hints would name the browser that Crawlee imitates.
  const headers = Object.entries(request.headers)
    .filter(([name]) => !/^(?:user-agent$|sec-ch-ua)/i.test(name))
    .concat([['user-agent', userAgent]])
    .map(([name, value]) => ({ name, value }));
  return devTools.send('Fetch.continueRequest', { requestId, headers });
}
