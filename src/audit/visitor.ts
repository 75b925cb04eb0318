import type { FetchOutcome } from '../check/fetch-outcome.ts';
import { waitAskedBy } from '../client/cache/lifetime.ts';
import { DelayError } from '../client/errors.ts';
import { DEFAULT_TIMEOUT, type FetchedRobots, fetchRobots } from '../client/fetch-robots.ts';
import {
  type Http,
  HttpError,
  type HttpResponse,
  PrivateAddressError,
} from '../client/http/http.ts';
import { targetOf } from '../client/http/urls.ts';
import { delayOf } from '../client/pace/delay.ts';
import { Pacer } from '../client/pace/pacer.ts';
import { MemoryStore } from '../client/store/memory-store.ts';
import { formatNumber } from '../common/words.ts';
import { parse, type Robots } from '../match/robots.ts';
import { MAX_PATH_BYTES } from '../match/url.ts';
import { MAX_DELAY, type Plan } from './options.ts';

const OWN_TOKEN = 'robotskit';
const MAX_REDIRECTS = 10;
const MAX_SITES = 200;

/** What one origin serves as its robots.txt. */
export interface LiveFile {
  readonly origin: string;
  readonly outcome: FetchOutcome;
  /** Empty if there is no file. */
  readonly bytes: Uint8Array;
  readonly robots: Robots;
}

/** robotskit chose not to send a request. The message says why, in the same words for all URLs. */
export class Declined extends Error {
  /** Whether that leaves the job unfinished, as opposed to done within the site's rules. */
  readonly isFailure: boolean;

  constructor(message: string, isFailure: boolean) {
    super(message);
    this.isFailure = isFailure;
  }
}

export interface Request {
  readonly maxBytes: number;
  readonly defaultTimeout?: number;
  /** In place of robotskit's own. The rules for robotskit still apply. */
  readonly userAgent?: string | undefined;
}

/** `redirects` are the URLs that the first led to, with any that was not then fetched. */
export type Visit = { readonly redirects: string[] } & (
  | { readonly response: HttpResponse; readonly error?: undefined }
  | { readonly response?: undefined; readonly error: Declined | HttpError }
);

/** Makes all of an audit's requests: paced, and on every hop within the live rules for robotskit. */
export class Visitor {
  private readonly http: Http;
  private readonly plan: Plan;
  private readonly pacer = new Pacer(new MemoryStore(), MAX_DELAY);
  private readonly files = new Map<string, LiveFile | Declined>();

  constructor(http: Http, plan: Plan) {
    this.http = http;
    this.plan = plan;
  }

  /** An origin's file, which is fetched once. */
  async fileOf(origin: string): Promise<LiveFile | Declined> {
    let file = this.files.get(origin);
    if (file) return file;
    if (this.files.size >= MAX_SITES) {
      return new Declined(`an audit reads the files of at most ${MAX_SITES} sites`, true);
    }
    file = await this.fetchFile(origin).catch(declinedFor);
    this.files.set(origin, file);
    return file;
  }

  /** Throws for a private address, and for a wait that is too long. */
  async fetchFile(origin: string, userAgent?: string): Promise<LiveFile> {
    const { timeout, signal } = this.plan;
    const http: Http = {
      ...this.http,
      get: (url, options) => this.http.get(url, { ...options, headers: headersFor(userAgent) }),
    };
    const { outcome, body } = await this.inTurn(origin, () =>
      fetchRobots(http, origin, { timeout, signal }),
    );
    const bytes = body ?? new Uint8Array();
    return { origin, outcome, bytes, robots: parse(bytes, { url: origin }) };
  }

  /** The site's own file. Throws if the site is on a private network that was not allowed. */
  async start(): Promise<LiveFile> {
    const file = await this.fetchFile(this.plan.origin);
    this.files.set(file.origin, file);
    return file;
  }

  /** Whether robotskit may fetch a URL of this file's origin. */
  mayFetch({ origin, outcome, robots }: LiveFile, url: string): boolean {
    if (this.owns(origin)) return true;
    return outcome.result !== 'unreachable' && robots.isAllowed(url, OWN_TOKEN);
  }

  /** Why `mayFetch` said no. */
  blockedReason({ origin, outcome }: LiveFile): Declined {
    const cause =
      outcome.result === 'unreachable'
        ? `${origin}/robots.txt ${outcome.message}, which forbids crawling`
        : `${origin}/robots.txt does not allow robotskit there`;
    return new Declined(`${cause}; if the site is yours, audit it with --owner`, false);
  }

  /** Follows redirects one at a time, so that waiting for a turn never counts as a timeout. */
  async visit(address: string, request: Request): Promise<Visit> {
    const first = targetOf(address).href;
    const redirects: string[] = [];
    try {
      for (let url = first; ; ) {
        const answer = await this.hop(new URL(url), request);
        if (typeof answer !== 'string') return { redirects, response: answer };
        const isLoop = answer === first || redirects.includes(answer);
        redirects.push(answer);
        if (isLoop)
          throw new HttpError('redirect-loop', 'redirected in a loop', { url, redirects });
        if (redirects.length > MAX_REDIRECTS) {
          const message = `redirected more than ${MAX_REDIRECTS} times`;
          throw new HttpError('too-many-redirects', message, { url, redirects });
        }
        url = answer;
      }
    } catch (error) {
      return { redirects, error: error instanceof HttpError ? error : declinedFor(error) };
    }
  }

  /** A response, or the URL that it redirects to. */
  private async hop(url: URL, request: Request): Promise<HttpResponse | string> {
    if (url.href.length > MAX_PATH_BYTES) throw new Declined('the URL is too long', true);
    const file = await this.fileOf(url.origin);
    if (file instanceof Declined) throw file;
    if (!this.mayFetch(file, url.href)) throw this.blockedReason(file);
    for (let isRetry = false; ; isRetry = true) {
      const answer = await this.inTurn(url.origin, () => this.send(url, request));
      if (typeof answer === 'string') return answer;
      const isBusy = answer.status === 429 || answer.status === 503;
      if (isRetry || !isBusy || retryAfterIn(answer) === undefined) return answer;
      answer.discard();
    }
  }

  private async send(url: URL, { maxBytes, defaultTimeout, userAgent }: Request) {
    const { signal, timeout = defaultTimeout ?? DEFAULT_TIMEOUT } = this.plan;
    let next: string | undefined;
    const beforeRedirect = (to: string) => {
      next = to;
      return false;
    };
    const headers = headersFor(userAgent);
    try {
      return await this.http.get(url, { timeout, maxBytes, signal, headers, beforeRedirect });
    } catch (error) {
      if (next === undefined || !(error instanceof HttpError)) throw error;
      return next;
    }
  }

  private async inTurn<Answer extends string | HttpResponse | FetchedRobots>(
    origin: string,
    start: () => Promise<Answer>,
  ): Promise<Answer> {
    const delay = async () => this.delayAt(origin);
    const answer = await this.pacer.run(origin, { start, delay, signal: this.plan.signal });
    const wait = retryAfterIn(answer);
    if (wait) await this.pacer.holdOff(origin, wait);
    return answer;
  }

  private delayAt(origin: string): number {
    const file = this.files.get(origin);
    if (!file || file instanceof Declined || this.owns(origin)) return this.plan.delay;
    return Math.max(this.plan.delay, delayOf(file.robots.for(OWN_TOKEN), new Date()));
  }

  private owns(origin: string): boolean {
    return this.plan.owner && origin === this.plan.origin;
  }
}

const headersFor = (userAgent: string | undefined) =>
  userAgent === undefined ? undefined : { 'user-agent': userAgent };

function retryAfterIn(answer: string | HttpResponse | FetchedRobots): number | undefined {
  if (typeof answer === 'string') return undefined;
  const { status = 0 } = 'outcome' in answer ? answer.outcome : answer;
  return waitAskedBy(status, (name) => answer.headers[name]?.toString());
}

/** Throws any error that is not a reason to leave a site alone. */
export function declinedFor(error: unknown): Declined {
  if (error instanceof Declined) return error;
  if (error instanceof PrivateAddressError) {
    const remedy = '--allow-private-network allows it';
    return new Declined(`${error.host} is on a private network; ${remedy}`, false);
  }
  if (!(error instanceof DelayError)) throw error;
  const wait = `a wait of over ${formatNumber(MAX_DELAY / 1000)} seconds between requests`;
  const remedy = 'with --owner, your own Crawl-delay does not count';
  return new Declined(
    `${error.origin} asks for ${wait} (Crawl-delay or Retry-After); ${remedy}`,
    true,
  );
}
