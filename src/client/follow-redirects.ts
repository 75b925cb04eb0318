import { REDIRECT_STATUSES } from '../common/http-status.ts';
import { escapedLocation } from './http/urls.ts';

/** Makes one request and follows no redirect. */
export type FetchHop = (url: URL, init: RequestInit) => Promise<Response>;

/** As in the Fetch Standard. */
const MAX_REDIRECTS = 20;
const BODY_HEADERS = ['content-encoding', 'content-language', 'content-location', 'content-type'];
/** Any other header may hold a secret, so it stays with the origin that it was meant for. */
const PORTABLE_HEADERS = new Set([
  ...BODY_HEADERS,
  'accept',
  'accept-encoding',
  'accept-language',
  'cache-control',
  'range',
]);

/** `fetch`, with each hop left to `fetchHop`. */
export async function followRedirects(
  fetchHop: FetchHop,
  input: string | URL | Request,
  init?: RequestInit,
): Promise<Response> {
  // `Request` refuses it too, but with the password in its message.
  if (hasLogin(URL.parse(String(input)))) {
    throw new TypeError('A URL cannot hold credentials. Send an Authorization header.');
  }
  // `Request` would add a listener to the signal, which many calls may share.
  const hasSignal = init && Object.hasOwn(init, 'signal');
  const request = new Request(input, hasSignal ? { ...init, signal: null } : init);
  if (request.integrity) throw new TypeError('client.fetch does not support `integrity`.');
  // The request's own signal would stop following the caller's once the request is collected.
  const signal =
    init?.signal === undefined && input instanceof Request ? input.signal : init?.signal;
  signal?.throwIfAborted();
  const isStreamed = Symbol.asyncIterator in Object(init?.body);
  let body = isStreamed || !request.body ? request.body : await request.arrayBuffer();
  let { method, referrer } = request;
  let headers = new Headers(request.headers);
  let url = new URL(request.url);

  for (let redirects = 0; ; redirects++) {
    const { cache, referrerPolicy } = request;
    const passedOn = { method, headers, body, signal, cache, referrer, referrerPolicy };
    const response = await fetchHop(url, { ...passedOn, redirect: 'manual', duplex: 'half' });
    const { status } = response;
    const location = response.headers.get('location');
    const isFinal =
      !REDIRECT_STATUSES.has(status) ||
      request.redirect === 'manual' ||
      (request.redirect === 'follow' && location === null);
    if (isFinal) return redirects > 0 ? markRedirected(response) : response;

    response.body?.cancel().catch(() => {});
    if (request.redirect === 'error' || location === null) throw failure('unexpected redirect');
    if (redirects === MAX_REDIRECTS) throw failure('redirect count exceeded');
    if (isStreamed && body && status !== 303) throw failure('a streamed body cannot be sent again');
    if (status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST') {
      method = 'GET';
      body = null;
      for (const name of [...BODY_HEADERS, 'content-length']) headers.delete(name);
    }
    const target = redirectTarget(location, url);
    if (target.origin !== url.origin) {
      headers = new Headers([...headers].filter(([name]) => PORTABLE_HEADERS.has(name)));
      referrer = '';
    }
    url = target;
  }
}

const hasLogin = (url: URL | null) => Boolean(url?.username || url?.password);

function redirectTarget(location: string, base: URL): URL {
  const target = URL.parse(escapedLocation(location), base.href);
  if (!target || !/^https?:$/.test(target.protocol) || hasLogin(target)) {
    throw failure('redirect to something other than an HTTP(S) URL without credentials');
  }
  return target;
}

/** The error that `fetch` itself gives. */
const failure = (cause: string) => new TypeError('fetch failed', { cause: new Error(cause) });

function markRedirected(response: Response): Response {
  const clone = response.clone.bind(response);
  return Object.defineProperties(response, {
    redirected: { value: true },
    clone: { value: () => markRedirected(clone()) },
  });
}
