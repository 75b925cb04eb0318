import type { FetchOutcome } from '../check/fetch-outcome.ts';
import { RobotsFile } from '../check/robots-file.ts';
import { bodyOf } from '../client/cache/cached-site.ts';
import type { CacheEntry } from '../client/cache/entry.ts';
import { waitAskedBy } from '../client/cache/lifetime.ts';
import { Client } from '../client/client.ts';
import { BlockedError, DelayError } from '../client/errors.ts';
import {
  type GetOptions,
  type Http,
  type HttpResponse,
  PrivateAddressError,
} from '../client/http/http.ts';
import { settingsOf } from '../client/options.ts';
import { OWN_USER_AGENT } from '../client/own-agent.ts';
import { isOverloaded } from '../common/http-status.ts';
import { MAX_TIMER } from '../common/timers.ts';
import { MAX_PATH_BYTES } from '../match/url.ts';
import { type DeclineReason, declineReason } from './messages.ts';
import { MAX_DELAY, type Plan } from './options.ts';

/** How many requests to one origin may be under way. */
export const REQUESTS_AT_ONCE = 4;
const MAX_SITES = 200;
/** The client doubles its delay after each, so going on would take half a minute for every page. */
const MAX_OVERLOADS_IN_A_ROW = 5;

/** What one origin serves as its robots.txt. */
export interface LiveFile {
  readonly origin: string;
  readonly outcome: FetchOutcome;
  readonly file: RobotsFile;
}

/** robotskit chose not to send a request, or not to judge a URL. */
export class Declined extends Error {
  readonly reason: DeclineReason;

  constructor(cause: DeclineReason) {
    super(cause.message);
    this.reason = cause;
  }
}

/** Sets the client up for an audit, and turns its refusals into `Declined`. */
export class Requests {
  private readonly client: Client;
  private readonly signal: AbortSignal | undefined;
  private readonly sites = new Set<string>();
  /** By origin: its latest run of 429s and 503s that named no wait. */
  private readonly overloads = new Map<string, number>();
  /** By origin: the one request for its home page that each step may make after such a run. */
  private readonly probes = new Map<string, Promise<void>>();

  /** `http` carries the site's own headers and the hosts that may be private. */
  constructor(http: Http, { origin, owner, delay, timeout, signal }: Plan) {
    const settings = settingsOf({
      userAgent: OWN_USER_AGENT,
      timeout: timeout && Math.min(Math.ceil(timeout), MAX_TIMER),
      minDelay: delay,
      maxDelay: MAX_DELAY,
      maxConcurrencyPerOrigin: REQUESTS_AT_ONCE,
      maxConcurrency: 4 * REQUESTS_AT_ONCE,
      // No file may be dropped and fetched again. MAX_SITES bounds the memory.
      maxCacheBytes: Number.MAX_SAFE_INTEGER,
    });
    this.signal = signal;
    this.client = new Client(http, settings, {
      ownOrigin: owner ? origin : undefined,
      admit: (url) => this.admit(url),
      fetchesFilesOnce: true,
      leavesFilesPacked: true,
      waitsAfterFiles: true,
    });
  }

  /** An origin's file, and what it lets robotskit fetch. `asDeclined` explains what it throws. */
  async fileOf(origin: string) {
    this.countSite(origin);
    const site = await this.client.load(origin, this.signal);
    const mayFetch = (url: string) => this.client.mayFetch(site, url);
    return { ...liveFileOf(origin, site.entry), mayFetch };
  }

  async fileAs(origin: string, userAgent: string): Promise<LiveFile> {
    return liveFileOf(origin, await this.client.loadAs(origin, userAgent, this.signal));
  }

  /** Throws `Declined` or `HttpError`. */
  async get(url: string, options: GetOptions): Promise<HttpResponse> {
    try {
      return await this.download(url, options);
    } catch (error) {
      const { reason } = asDeclined(error);
      if (reason.code !== 'overloaded') throw error;
      const { origin } = reason.values;
      if (!this.probes.has(origin)) this.probes.set(origin, this.probe(origin, options));
      await this.probes.get(origin);
      return this.download(url, options);
    }
  }

  /** Call it between sitemaps and pages, so that broken sitemaps do not cost the pages too. */
  allowNewProbes(): void {
    this.probes.clear();
  }

  /** Only one part of the site may be broken. Any other answer from its home page ends the run. */
  private async probe(origin: string, { timeout }: GetOptions): Promise<void> {
    this.overloads.set(origin, MAX_OVERLOADS_IN_A_ROW - 1);
    // If this fails, the request that was held back takes its place.
    const home = await this.download(`${origin}/`, { timeout, maxBytes: 1 }).catch(() => undefined);
    home?.discard();
  }

  /** Asks once more if the site says when to come back. */
  private async download(url: string, options: GetOptions, isRetry = false): Promise<HttpResponse> {
    const response = await this.client
      .download(url, { signal: this.signal, ...options })
      .catch((error) => Promise.reject(asDeclined(error)));
    const { status } = response;
    const namesWait = waitAskedBy(response) !== undefined;
    const { origin } = new URL(response.url);
    const run = this.overloads.get(origin) ?? 0;
    this.overloads.set(origin, isOverloaded(status) && !namesWait ? run + 1 : 0);
    if (isRetry || !isOverloaded(status) || !namesWait) return response;
    response.discard();
    return this.download(url, options, true);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private admit(url: string): void {
    if (url.length > MAX_PATH_BYTES) throw new Declined(declineReason('long-url'));
    const { origin } = new URL(url);
    this.countSite(origin);
    if ((this.overloads.get(origin) ?? 0) < MAX_OVERLOADS_IN_A_ROW) return;
    throw new Declined(declineReason('overloaded', { origin, times: MAX_OVERLOADS_IN_A_ROW }));
  }

  private countSite(origin: string): void {
    if (this.sites.size >= MAX_SITES && !this.sites.has(origin)) {
      throw new Declined(declineReason('too-many-sites', { limit: MAX_SITES }));
    }
    this.sites.add(origin);
  }
}

function liveFileOf(origin: string, entry: CacheEntry): LiveFile {
  const { outcome } = entry;
  const name = `${origin}/robots.txt`;
  const file = new RobotsFile({ name, site: origin, bytes: bodyOf(entry), fetch: outcome });
  return { origin, outcome, file };
}

/** Why an origin's file keeps robotskit from a URL. */
export const closedBy = (origin: string, { result, message }: FetchOutcome): DeclineReason =>
  result === 'unreachable'
    ? declineReason('closed-by-outage', { origin, answer: message })
    : declineReason('closed-by-rule', { origin });

/** Throws any error that is not a reason to leave a site alone. */
export function asDeclined(error: unknown): Declined {
  if (error instanceof Declined) return error;
  if (error instanceof BlockedError) {
    return new Declined(closedBy(new URL(error.url).origin, error.verdict.fetch));
  }
  if (error instanceof PrivateAddressError) {
    return new Declined(declineReason('private-site', { host: error.host }));
  }
  if (!(error instanceof DelayError)) throw error;
  return new Declined(
    declineReason('long-wait', { origin: error.origin, limit: MAX_DELAY / 1000 }),
  );
}
