import type { Client } from '../../client/index.ts';
import {
  browserDevToolsOf,
  browserOf,
  type DevTools,
  type Page,
  type PausedRequest,
  sendOrBlock,
} from './dev-tools.ts';
import { isRulesFile } from './speculation.ts';

/**
 * Guards what a page's own DevTools session does not see: pop-ups, service and shared workers, and
 * what a frame from another site loads. The browser's session sees each request after the page's.
 */
export class OutsideRequests {
  /** The main frames of the crawler's pages, which are left to the page's guard. */
  readonly mainFrames = new Set<string>();
  /** Frames whose next document has already had its turn from the page's guard. */
  readonly pacedFrames = new Set<string>();
  private readonly watched = new WeakMap<object, Promise<void>>();
  private readonly client: Client;
  private readonly userAgent: string;

  constructor(client: Client, userAgent: string) {
    this.client = client;
    this.userAgent = userAgent;
  }

  async watchBrowserOf(page: Page): Promise<void> {
    const browser = browserOf(page);
    if (!browser) return;
    if (!this.watched.has(browser)) this.watched.set(browser, this.intercept(page));
    await this.watched.get(browser);
  }

  private async intercept(page: Page): Promise<void> {
    const devTools = await browserDevToolsOf(page);
    // An answer fails if the page has closed in the meantime, and then none is needed.
    devTools?.on('Fetch.requestPaused', (paused) => this.answer(devTools, paused).catch(() => {}));
    const patterns = [
      { urlPattern: 'http*' },
      { urlPattern: 'http*', resourceType: 'Other', requestStage: 'Response' },
    ];
    await devTools?.send('Fetch.enable', { patterns });
  }

  private answer(devTools: DevTools, paused: PausedRequest): Promise<unknown> {
    const { requestId, frameId, responseStatusCode, responseErrorReason } = paused;
    if (isRulesFile(paused)) {
      return devTools.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    }
    const isResponse = responseStatusCode !== undefined || responseErrorReason !== undefined;
    return isResponse || this.mainFrames.has(frameId)
      ? devTools.send('Fetch.continueRequest', { requestId })
      : sendOrBlock(devTools, paused, this.admit(paused), this.userAgent);
  }

  private async admit({ frameId, resourceType, request: { url } }: PausedRequest): Promise<void> {
    const needsTurn = resourceType === 'Document' && !this.pacedFrames.delete(frameId);
    if (!(await this.client.isAllowed(url))) throw new Error(`robots.txt forbids ${url}.`);
    if (needsTurn) await this.client.waitTurn(url);
  }
}
