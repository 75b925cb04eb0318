import { type Chunks, chunksOf } from '../../common/bytes.ts';
import { MAX_TIMER } from '../../common/timers.ts';
import { capped } from './document.ts';
import { SitemapError, sitemapError } from './error.ts';
import { sitemapFinding } from './messages.ts';

/**
 * The standard `fetch` fits. It must follow redirects, and stop when the signal is aborted, as it
 * is after each sitemap.
 */
export type SitemapFetch = (
  url: string,
  init: { signal: AbortSignal },
) => Promise<{
  readonly status: number;
  readonly url: string;
  readonly body: ReadableStream<Uint8Array> | Chunks | null;
}>;

export interface DownloadOptions {
  readonly fetch: SitemapFetch;
  /** Ends the walk, which throws its reason. */
  readonly signal?: AbortSignal | undefined;
  /** In milliseconds, for each sitemap with its redirects and body. Default: 60,000. */
  readonly timeout?: number | undefined;
}

export const DEFAULT_TIMEOUT = 60_000;

export const timedOut = (timeout: number) => sitemapError('timeout', { timeout });

export function checkTimeout(timeout: number | undefined): void {
  if (timeout === undefined || timeout > 0) return;
  throw new RangeError('timeout must be a number of milliseconds above 0.');
}

/** Calls `expire` after `ms`, unless the function that it returns is called first. */
export function startTimer(ms: number, expire: () => void): () => void {
  const timer = setTimeout(expire, Math.min(ms, MAX_TIMER));
  return () => clearTimeout(timer);
}

/**
 * Downloads the whole body before parsing any of it, because a crawler may spend hours on the
 * entries, and the request would time out. `body` gives what arrived, and then throws any failure.
 */
export async function download(
  url: string,
  { fetch, signal, timeout = DEFAULT_TIMEOUT }: DownloadOptions,
): Promise<{ finalUrl: string; body: Chunks }> {
  signal?.throwIfAborted();
  const request = new AbortController();
  const abort = () => request.abort(signal?.reason);
  signal?.addEventListener('abort', abort);
  const stopTimer = startTimer(timeout, () => request.abort(timedOut(timeout)));
  const chunks: Uint8Array[] = [];
  let finalUrl = url;
  let failure: SitemapError | undefined;
  try {
    const { status, url: answeredBy, body } = await fetch(url, { signal: request.signal });
    if (status < 200 || status > 299) throw sitemapError('http-status', { status });
    finalUrl = answeredBy || url;
    for await (const chunk of capped(chunksOf(body ?? ''))) chunks.push(chunk);
  } catch (error) {
    signal?.throwIfAborted();
    failure = failureOf(request.signal.reason ?? error);
  } finally {
    stopTimer();
    signal?.removeEventListener('abort', abort);
    request.abort('The sitemap has been read.');
  }
  async function* replay() {
    chunks.reverse();
    for (let chunk = chunks.pop(); chunk; chunk = chunks.pop()) yield chunk;
    if (failure) throw failure;
  }
  return { finalUrl, body: replay() };
}

function failureOf(error: unknown): SitemapError {
  if (error instanceof SitemapError) return error;
  // The standard fetch says only "fetch failed", and keeps the reason in `cause`.
  const reason = error instanceof TypeError && error.cause ? error.cause : error;
  const text = reason instanceof Error ? reason.message || reason.name : String(reason);
  return new SitemapError(sitemapFinding('fetch-failed', { reason: text }), error);
}
