/** How a request for robots.txt ended, in the terms of RFC 9309 §2.3.1. */
export type FetchResult =
  /** A 2xx: its rules apply. */
  | 'fetched'
  /** A 4xx but 429, or redirects that lead nowhere: there are no rules. */
  | 'unavailable'
  /** A 429, a 5xx, or no whole answer: nothing may be crawled. */
  | 'unreachable';

export type FetchCause =
  /** The status says it all. */
  | 'status'
  | 'timeout'
  /** DNS, TLS, a refused or reset connection, or a body that cannot be decoded. */
  | 'network'
  | 'too-many-redirects'
  | 'redirect-loop'
  /** A 3xx with no usable Location. */
  | 'bad-redirect'
  /** The caller's hook, or the address rule, refused a redirect. */
  | 'redirect-refused';

export interface FetchOutcome {
  readonly result: FetchResult;
  readonly cause: FetchCause;
  /** The last address that was asked for. */
  readonly url: string;
  /** The addresses that redirected to it, in order. */
  readonly redirects: readonly string[];
  /** Of the last response, if there was one. */
  readonly status?: number;
  readonly contentType?: string;
  /** What happened, for people: "answered 503 Service Unavailable". */
  readonly message: string;
  /** Whether the body is an HTML page; any rules in it still apply. */
  readonly html?: boolean;
  /** Whether the body was over the size limit. */
  readonly truncated?: boolean;
}
