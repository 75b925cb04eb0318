import { chunksOf } from '../common/bytes.ts';
import { MAX_TIMER } from '../common/timers.ts';
import { onAbort } from './abortable.ts';
import { followRedirects } from './follow-redirects.ts';
import { ACCEPT_ENCODING, contentOf } from './http/body.ts';
import { HttpError, type HttpErrorCode, networkError, type Progress } from './http/errors.ts';
import type { GetOptions, HttpResponse } from './http/http.ts';
import { asLocalError, LocalError } from './http/local-fault.ts';
import type { HopInit } from './http/sender.ts';
import { targetOf } from './http/urls.ts';

/** As many as Googlebot follows. */
const MAX_REDIRECTS = 10;

export interface DownloadOptions extends Pick<GetOptions, 'timeout' | 'maxBytes' | 'signal'> {
  /** Sent in place of the client's own. The client's own rules still apply. */
  readonly userAgent?: string | undefined;
  /** Gets the URLs that redirects have led to so far, of which the last may yet be refused. */
  readonly onRedirect?: (targets: string[]) => void;
}

/** Makes one request, and calls `onTurn` when the wait for its turn is over. */
type PoliteHop = (url: URL, init: HopInit, onTurn: () => void) => Promise<Response>;

/**
 * A polite GET that answers and fails as `Http.get` does. The timeout covers every hop and the
 * body, but not the waits for a turn.
 */
export async function download(
  politeHop: PoliteHop,
  address: string,
  { timeout, maxBytes, signal, userAgent, onRedirect }: DownloadOptions,
): Promise<HttpResponse> {
  const first = targetOf(address);
  const asked: string[] = [];
  let progress: Progress = { url: first.href, redirects: [] };
  const failed = (code: HttpErrorCode, message: string) => new HttpError(code, message, progress);

  const request = new AbortController();
  const timer = pausableTimer(timeout, () => {
    const verb = progress.status ? 'finish answering' : 'answer';
    request.abort(failed('timeout', `did not ${verb} within ${timeout / 1000} s`));
  });
  request.signal.addEventListener('abort', timer.pause);
  const stopListening = onAbort(signal, () => request.abort(signal?.reason));
  const discard = () => {
    stopListening();
    request.abort();
  };
  /** `fetch` reports every failure of the network as a `TypeError`, with the reason in `cause`. */
  const explained = (error: unknown) => {
    if (request.signal.aborted) return request.signal.reason;
    const cause = error instanceof TypeError && error.cause;
    if (!cause) return error;
    // What `fetch` itself refuses, such as a mail port, has no code, and is down to the site.
    const mayBeLocal = cause instanceof LocalError || 'code' in Object(cause);
    return (mayBeLocal && asLocalError(cause)) || networkError(cause, progress);
  };

  // The body is decoded here: `fetch` fails on a comment after gzip, and takes cut gzip for whole.
  let encodings: string[] = [];
  async function hop(to: URL, init: RequestInit): Promise<Response> {
    timer.pause();
    const url = targetOf(to);
    if (asked.length > 0) onRedirect?.([...asked.slice(1), url.href]);
    if (asked.includes(url.href)) throw failed('redirect-loop', 'redirected in a loop');
    if (asked.length > MAX_REDIRECTS) {
      throw failed('too-many-redirects', `redirected more than ${MAX_REDIRECTS} times`);
    }
    progress = { url: url.href, redirects: [...asked] };
    asked.push(url.href);
    encodings = [];
    const headers = {
      'accept-encoding': ACCEPT_ENCODING,
      ...(userAgent && { 'user-agent': userAgent }),
    };
    const onContentEncoding = (value: string) => encodings.push(value);
    const response = await politeHop(url, { ...init, headers, onContentEncoding }, timer.resume);
    progress = { ...progress, status: response.status };
    return response;
  }

  async function* bodyOf({ body }: Response) {
    try {
      const encoded = { ...progress, headers: { 'content-encoding': encodings } };
      yield* contentOf(chunksOf(body ?? ''), maxBytes, encoded);
    } catch (error) {
      if (error instanceof HttpError || error instanceof TypeError) throw explained(error);
      // The rest are the decoders' errors.
      throw request.signal.reason ?? networkError(error, progress);
    } finally {
      discard();
    }
  }

  try {
    const response = await followRedirects(hop, first, { signal: request.signal });
    const headers = Object.fromEntries(response.headers);
    return { ...progress, status: response.status, headers, body: bodyOf(response), discard };
  } catch (error) {
    // With a status in hand, `followRedirects` can only have refused the Location.
    const failure =
      error instanceof TypeError && progress.status
        ? failed('bad-redirect', `answered ${progress.status} with no usable Location`)
        : explained(error);
    discard();
    throw failure;
  }
}

/** Calls `expire` once it has run for `ms` in all. It starts paused. */
function pausableTimer(ms: number, expire: () => void) {
  let timeLeft = ms;
  let timer: NodeJS.Timeout | undefined;
  let resumedAt = 0;
  return {
    resume() {
      resumedAt = performance.now();
      timer = setTimeout(expire, Math.min(Math.max(timeLeft, 0), MAX_TIMER));
    },
    pause() {
      if (!timer) return;
      clearTimeout(timer);
      timer = undefined;
      timeLeft -= performance.now() - resumedAt;
    },
  };
}
