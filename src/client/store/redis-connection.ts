import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../common/message-of.ts';

/** A client of ioredis or of node-redis. */
export interface RedisClient {
  eval(script: string, ...rest: never[]): Promise<unknown>;
}

type Evaluate = (script: string, keys: string[], args: string[]) => Promise<unknown>;

/** Both libraries would otherwise wait for a hung server without end. */
export const COMMAND_DEADLINE_MS = 2000;
const PROBE_INTERVAL_MS = 250;

const WRONG_CLIENT =
  'The redis option takes a client of ioredis or node-redis, without legacy mode.';
const FORBIDDEN =
  /NOPERM|NOAUTH|WRONGPASS|unknown (?:redis )?command|ACL failure|user executing the script/i;
/** Before Redis's first answer, these show a faulty set-up. After it, an outage or a failover. */
const CLOSED_OR_READ_ONLY = /(?:client|connection) is closed|READONLY/i;

/** The Redis client cannot work as it is set up, so waiting would not help. */
export class RedisSetupError extends TypeError {}

/** Runs scripts with a deadline. After a failure it refuses at once, until Redis answers again. */
export class RedisConnection {
  /** As `performance.now()` counts. */
  recoveredAt = Number.NEGATIVE_INFINITY;
  private readonly evaluate: Evaluate;
  private outage: { cause: unknown } | undefined;
  private hasAnswered = false;
  /** From a script whose answer nobody waited for. The next `run` throws it. */
  private unreported: RedisSetupError | undefined;
  private isClosed = false;

  constructor(client: RedisClient) {
    // In legacy mode node-redis takes callbacks, and emits an error that can end the process.
    const isLegacy =
      Object(client).options?.legacyMode || client.constructor?.name === 'RedisLegacyClient';
    if (typeof client.eval !== 'function' || isLegacy) throw new RedisSetupError(WRONG_CLIENT);
    const call = client.eval.bind(client) as (...args: unknown[]) => Promise<unknown>;
    const isIoredis = 'defineCommand' in client;
    this.evaluate = async (script, keys, args) =>
      isIoredis
        ? call(script, keys.length, ...keys, ...args)
        : call(script, { keys, arguments: args });
  }

  /** A script that misses its deadline may still run later; `undo` is called if it does. */
  async run(script: string, keys: string[], args: (string | number)[], undo?: () => void) {
    const { unreported } = this;
    this.unreported = undefined;
    if (unreported) throw unreported;
    if (this.outage) throw this.outage.cause;
    const reply = this.evaluate(script, keys, args.map(String));
    try {
      const answer = await withDeadline(reply);
      // A script that returns nothing gives null, so this client's `eval` is of another kind.
      if (answer === undefined) throw new TypeError('eval gave no answer');
      this.hasAnswered = true;
      return answer;
    } catch (cause) {
      const setupError = this.setupErrorOf(cause);
      if (setupError) throw setupError;
      reply.then(undo, () => {});
      if (!this.outage) void this.probeUntilAnswered(cause);
      throw cause;
    }
  }

  /** For a script that is still worth running late, so an outage does not stop it being queued. */
  async send(script: string, keys: string[], args: (string | number)[]): Promise<unknown> {
    const reply = withDeadline(this.evaluate(script, keys, args.map(String))).then(
      (answer) => {
        this.hasAnswered = true;
        return answer;
      },
      (cause) => {
        if (this.hasAnswered) this.unreported ??= this.setupErrorOf(cause);
      },
    );
    return this.outage ? undefined : reply;
  }

  close(): void {
    this.isClosed = true;
  }

  private setupErrorOf(cause: unknown): RedisSetupError | undefined {
    if (cause instanceof TypeError) return new RedisSetupError(WRONG_CLIENT, { cause });
    const problem = messageOf(cause);
    if (FORBIDDEN.test(problem)) {
      const message = `Redis refuses a command or key that the client needs: ${problem}`;
      return new RedisSetupError(message, { cause });
    }
    if (this.hasAnswered || !CLOSED_OR_READ_ONLY.test(problem)) return undefined;
    const message = `The redis option needs a client that is connected to a writable server: ${problem}`;
    return new RedisSetupError(message, { cause });
  }

  private async probeUntilAnswered(cause: unknown): Promise<void> {
    this.outage = { cause };
    while (this.outage && !this.isClosed) {
      await sleep(PROBE_INTERVAL_MS, undefined, { ref: false });
      try {
        await withDeadline(this.evaluate('return 1', [], []));
        this.outage = undefined;
        this.recoveredAt = performance.now();
      } catch (latest) {
        this.outage = { cause: this.setupErrorOf(latest) ?? latest };
      }
    }
  }
}

function withDeadline<T>(reply: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error(`no answer in ${COMMAND_DEADLINE_MS} ms`));
    // After a stall of this process, a reply that is waiting in the socket is read first.
    const timer = setTimeout(() => setImmediate(giveUp), COMMAND_DEADLINE_MS);
    reply.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
