import { chunksOf } from '../../common/bytes.ts';
import { messageOf } from '../../common/message-of.ts';
import { abortable } from '../abortable.ts';
import { IS_WORKERD } from '../runtime.ts';
import { checkLiteral, checkLocalName, checkNameForProxy } from './address-rule.ts';
import type { Deadline } from './deadline.ts';
import { LocalError, PrivateAddressError } from './errors.ts';
import type { Fetch, Reply, Route, Sender } from './sender.ts';
import { hostOf } from './urls.ts';

const UNDONE_BY_FETCH = IS_WORKERD ? /^(?:gzip|br)$/ : /\b(?:x-gzip|gzip|deflate|br)\b/gi;
/** workerd's errors have no code, so only their words show that the Worker is the cause. */
const WORKER_FAULT = /too many subrequests|global scope|different request/i;

/** Sends requests through the `fetch` option. docs/network.md lists what it cannot guarantee. */
export class FetchSender implements Sender {
  /** Node's `fetch` takes a compressed body that is cut short for a whole one. */
  readonly acceptEncoding = 'identity';
  private readonly userFetch: Fetch;
  private readonly running = new Set<AbortController>();

  constructor(userFetch: Fetch) {
    this.userFetch = userFetch;
  }

  async get(route: Route, headers: Record<string, string>, deadline: Deadline): Promise<Reply> {
    const controller = new AbortController();
    const discard = () => {
      this.running.delete(controller);
      controller.abort();
    };
    this.running.add(controller);
    try {
      const response = await deadline.race(this.send(route, { headers }, controller.signal));
      return {
        status: response.status,
        headers: Object.fromEntries(response.headers),
        body: chunksUntil(controller.signal, response),
        encodings: (response.headers.get('content-encoding') ?? '').replace(UNDONE_BY_FETCH, ''),
        discard,
      };
    } catch (error) {
      discard();
      throw withCode(error);
    }
  }

  async fetch(route: Route, init: RequestInit): Promise<Response> {
    const controller = new AbortController();
    const signal = AbortSignal.any([controller.signal, ...(init.signal ? [init.signal] : [])]);
    this.running.add(controller);
    try {
      return await abortable(this.send(route, init, signal), signal);
    } finally {
      this.running.delete(controller);
    }
  }

  close(): void {
    for (const controller of this.running) controller.abort(new Error('The client is closed.'));
  }

  private async send({ url, mayBePrivate }: Route, init: RequestInit, signal: AbortSignal) {
    if (!mayBePrivate) {
      checkLiteral(hostOf(url));
      // On workerd a look-up is itself a request, to a resolver that `fetch` does not use.
      await (IS_WORKERD ? checkLocalName : checkNameForProxy)(hostOf(url));
    }
    // workerd's `fetch` refuses to be called as a method.
    const { userFetch } = this;
    const response = await userFetch(url.href, { ...init, signal, redirect: 'manual' });
    if (response?.status > 0 && !response.redirected) return response;
    response?.body?.cancel().catch(() => {});
    throw new LocalError("the fetch option must give a Response, and heed redirect: 'manual'");
  }
}

/** Stops at the signal even if the user's `fetch` did not pass it on. */
async function* chunksUntil(signal: AbortSignal, { body }: Response): AsyncIterable<Uint8Array> {
  try {
    if (body) yield* chunksOf(body.pipeThrough(new TransformStream(), { signal }));
  } catch (error) {
    throw withCode(error);
  }
}

/** The reason for a failure of `fetch`. Without a code, it would be taken for this machine's. */
function withCode(error: unknown): unknown {
  if (error instanceof LocalError || error instanceof PrivateAddressError) return error;
  const reason = error instanceof TypeError && error.cause ? error.cause : error;
  const message = messageOf(reason);
  if (typeof Object(reason).code === 'string' || WORKER_FAULT.test(message)) return reason;
  return Object.assign(new Error(message, { cause: error }), { code: 'FETCH_FAILED' });
}
