import type { FetchCause } from '../../check/fetch-outcome.ts';
import { recognizeAcrossCopies } from '../../common/across-copies.ts';

/** Names are in lower case, and a header that was repeated is an array. */
export type HttpHeaders = Readonly<Record<string, string | string[] | undefined>>;

export interface ProxyUsed {
  readonly host: string;
  /** Tells proxies apart, by their credentials too, without holding those. */
  readonly id: string;
}

/** How far a request has got. */
export interface Progress {
  /** The last address that was asked for, without credentials or fragment. */
  readonly url: string;
  /** The addresses that redirected to it, in order. */
  readonly redirects: readonly string[];
  /** Of the response from `url`, if there was one. */
  readonly status?: number;
  readonly headers?: HttpHeaders;
  /** The proxy through which `url` was asked for. */
  readonly proxy?: ProxyUsed;
}

export type HttpErrorCode = Exclude<FetchCause, 'status'> | 'too-large';

/** The site or the network failed. The message reads on from the address: "did not answer…". */
export class HttpError extends Error {
  override readonly name = 'HttpError';
  readonly code: HttpErrorCode;
  readonly progress: Progress;

  constructor(code: HttpErrorCode, message: string, progress: Progress, cause?: unknown) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.progress = progress;
  }
}

export class PrivateAddressError extends Error {
  override readonly name = 'PrivateAddressError';
  readonly code = 'private-network';
  readonly host: string;

  constructor(host: string) {
    super(`${host} is on a private network. Set allowPrivateNetwork: true to connect to it.`);
    this.host = host;
  }
}
recognizeAcrossCopies(PrivateAddressError, 'PrivateAddressError');

const NETWORK_FAULTS: Record<string, string> = {
  ENOTFOUND: 'has no address in DNS',
  EAI_AGAIN: 'could not be looked up in DNS',
  ECONNREFUSED: 'refused the connection',
  ECONNRESET: 'reset the connection',
  UND_ERR_SOCKET: 'closed the connection before its answer was complete',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'sent less than its Content-Length',
};

export function networkError(cause: unknown, progress: Progress): HttpError {
  const { code = '', message, reason } = cause as NodeJS.ErrnoException & { reason?: string };
  if (code === 'ETIMEDOUT' || code === 'UND_ERR_CONNECT_TIMEOUT') {
    return new HttpError('timeout', 'did not accept a connection in time', progress, cause);
  }
  // OpenSSL's `reason` is the readable part of its message.
  const fault = NETWORK_FAULTS[code] ?? `could not be read: ${reason || message || code}`;
  return new HttpError('network', fault, progress, cause);
}
