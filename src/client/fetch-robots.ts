import { STATUS_CODES } from 'node:http';
import { foreignKindOf } from '../syntax/file-kind.ts';
import { MAX_FILE_OCTETS } from '../syntax/source.ts';
import type { FetchCause, FetchOutcome, FetchResult } from './fetch-outcome.ts';
import { HttpError, type HttpHeaders, type Progress } from './http/errors.ts';
import type { GetOptions, Http, HttpResponse } from './http/http.ts';
import { targetOf } from './http/urls.ts';

export const DEFAULT_TIMEOUT = 10_000;

/** One octet past the limit is what tells `parse` that the file was cut. */
const OCTETS_TO_READ = MAX_FILE_OCTETS + 1;

/** Few files have one, and looking for it costs far less than telling what kind a file is. */
const LESS_THAN = 0x3c;

/** RFC 9309 §2.3.1.2 lets a crawler take redirects that lead nowhere for a missing file. */
const LEADS_NOWHERE = new Set<FetchCause>(['too-many-redirects', 'redirect-loop', 'bad-redirect']);

const MAY_BE_LOCAL = new Set(['EAI_AGAIN', 'ENETUNREACH', 'EACCES', 'EPERM']);

interface Validators {
  /** The address that gave the stored copy. No other is sent them. */
  readonly url: string;
  readonly etag?: string;
  readonly lastModified?: string;
}

export interface FetchRobotsOptions extends Pick<GetOptions, 'signal' | 'beforeRedirect'> {
  /** In milliseconds, over all hops and the body. */
  readonly timeout?: number;
  readonly validators?: Validators;
}

export interface FetchedRobots {
  readonly outcome: FetchOutcome;
  /** Only for a 2xx. */
  readonly body?: Uint8Array;
  /** The stored copy still holds: the result is `fetched`, with status 304 and no body. */
  readonly notModified: boolean;
  /** Of the last response; empty if there was none. */
  readonly headers: HttpHeaders;
  /** Whether this machine's resolver or routes could as well be the cause of the failure. */
  readonly mayBeLocal?: boolean;
}

/**
 * Never throws for what a site does. Throws `PrivateAddressError` if the origin itself is refused,
 * `LocalError` for a fault of this machine or its proxy, and the signal's reason on abort.
 */
export async function fetchRobots(
  http: Http,
  origin: string,
  { timeout = DEFAULT_TIMEOUT, signal, validators, beforeRedirect }: FetchRobotsOptions = {},
): Promise<FetchedRobots> {
  const headers = (url: string) => conditionsFor(url, validators);
  const options = { timeout, maxBytes: OCTETS_TO_READ, headers, signal, beforeRedirect };
  try {
    const response = await http.get(`${targetOf(origin).origin}/robots.txt`, options);
    if (response.status >= 200 && response.status < 300) return await withBody(response);
    response.discard();
    return withoutBody(response, headers(response.url) !== undefined);
  } catch (error) {
    if (!(error instanceof HttpError) || error.code === 'too-large') throw error;
    const { code, message, progress } = error;
    const result = LEADS_NOWHERE.has(code) ? 'unavailable' : 'unreachable';
    const outcome = outcomeOf(progress, result, code, message);
    const mayBeLocal = MAY_BE_LOCAL.has(Object(error.cause).code);
    return { outcome, notModified: false, headers: progress.headers ?? {}, mayBeLocal };
  }
}

function conditionsFor(url: string, validators?: Validators): Record<string, string> | undefined {
  if (url !== validators?.url) return undefined;
  const { etag, lastModified } = validators;
  if (!etag && !lastModified) return undefined;
  return {
    ...(etag && { 'if-none-match': etag }),
    ...(lastModified && { 'if-modified-since': lastModified }),
  };
}

async function withBody(response: HttpResponse): Promise<FetchedRobots> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size === OCTETS_TO_READ) break;
  }
  // A copy of its own: a small Buffer would keep Node's whole shared slab alive in a cache.
  const body = new Uint8Array(Buffer.concat(chunks, size));
  const outcome = {
    ...outcomeOf(response, 'fetched'),
    html: body.includes(LESS_THAN) && foreignKindOf(body) === 'html',
    truncated: size > MAX_FILE_OCTETS,
  };
  return { outcome, body, notModified: false, headers: response.headers };
}

function withoutBody(response: HttpResponse, wasConditional: boolean): FetchedRobots {
  const { status, headers } = response;
  const notModified = status === 304 && wasConditional;
  const isMissing = status >= 400 && status < 500 && status !== 429;
  const result = notModified ? 'fetched' : isMissing ? 'unavailable' : 'unreachable';
  return { outcome: outcomeOf(response, result), notModified, headers };
}

function outcomeOf(
  { url, redirects, status, headers }: Progress,
  result: FetchResult,
  cause: FetchCause = 'status',
  message = `answered ${status} ${STATUS_CODES[status ?? 0] ?? ''}`.trimEnd(),
): FetchOutcome {
  const [contentType] = [headers?.['content-type']].flat();
  return {
    result,
    cause,
    url,
    redirects,
    ...(status !== undefined && { status }),
    ...(contentType !== undefined && { contentType }),
    message,
  };
}
