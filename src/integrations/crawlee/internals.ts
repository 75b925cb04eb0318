// The parts of Crawlee 3 that the adapter touches. Nothing is imported, so Crawlee need not be there.

export interface CrawleeRequest {
  readonly url: string;
  readonly uniqueKey: string;
  noRetry: boolean;
  state: number;
}

/** `RequestState.SKIPPED`. */
export const SKIPPED = 7;

interface RequestSource {
  markRequestHandled(request: CrawleeRequest): Promise<unknown>;
  reclaimRequest(request: CrawleeRequest, options: { forefront: boolean }): Promise<unknown>;
}

/** One request that got is about to send. */
export interface Hop {
  readonly url: URL;
  readonly method: string;
  readonly headers: Record<string, unknown>;
  readonly body?: unknown;
}

export interface GotOptions {
  readonly headers?: Record<string, unknown>;
  readonly hooks?: { readonly beforeRequest?: readonly ((hop: Hop) => unknown)[] };
  readonly useHeaderGenerator?: boolean;
}

export interface PageResponse {
  /** After redirects. */
  readonly url: string;
  readonly statusCode: number;
  readonly headers: { readonly 'retry-after'?: string };
}

interface Context {
  readonly request: CrawleeRequest;
  session: unknown;
  sendRequest(options?: GotOptions): Promise<PageResponse>;
}

/** Protected members, which Crawlee keeps for subclasses to use and override. */
export interface Crawler {
  respectRobotsTxtFile: unknown;
  readonly httpClient: object;
  readonly log: { warning(message: string): void };
  readonly navigationTimeoutMillis?: number;
  delayRequest(request: CrawleeRequest, source: RequestSource): boolean;
  isAllowedBasedOnRobotsTxtFile(url: string): Promise<boolean>;
  getRobotsTxtFileForUrl(url: string): Promise<{ isAllowed(url: string): boolean } | undefined>;
  handleSkippedRequest(skip: { url: string; reason: 'robotsTxt' }): Promise<void>;
  _runRequestHandler(context: Context): Promise<void>;
  _requestFunctionErrorHandler(
    error: unknown,
    context: Context,
    source: RequestSource,
  ): Promise<void>;
  /** Only on crawlers that navigate by plain HTTP. */
  _getRequestOptions?(request: CrawleeRequest, ...rest: unknown[]): GotOptions;
  _requestFunction?(options: unknown): Promise<PageResponse>;
}

const OVERRIDDEN = [
  'delayRequest',
  'isAllowedBasedOnRobotsTxtFile',
  'getRobotsTxtFileForUrl',
  'handleSkippedRequest',
  '_runRequestHandler',
  '_requestFunctionErrorHandler',
] as const;

/** Refuses a crawler on which the overrides would have no effect. */
export function internalsOf(object: object): Crawler {
  const crawler = object as Crawler;
  if (OVERRIDDEN.some((name) => typeof crawler?.[name] !== 'function')) {
    throw new TypeError(
      'obeyRobots takes a crawler of Crawlee 3.18, such as new CheerioCrawler().',
    );
  }
  if (Object.hasOwn(crawler, 'isAllowedBasedOnRobotsTxtFile')) {
    throw new TypeError('This crawler has already been passed to obeyRobots.');
  }
  if (crawler.httpClient.constructor.name !== 'GotScrapingHttpClient') {
    throw new TypeError(
      "obeyRobots cannot check the redirects of a custom httpClient. Use Crawlee's own.",
    );
  }
  return crawler;
}
