const runtime = (globalThis as { navigator?: { userAgent?: string } }).navigator?.userAgent;

/** Cloudflare Workers. A timer or a connection there ends with the request that started it. */
export const IS_WORKERD = runtime === 'Cloudflare-Workers';

/** workerd lacks the sockets that undici needs, and Bun puts a stand-in in undici's place. */
export const CAN_RUN_UNDICI = !IS_WORKERD && !runtime?.startsWith('Bun/');

type Workers = { waitUntil(work: Promise<unknown>): void };

// An import would stop the bundlers of other runtimes.
const workers = IS_WORKERD && (process.getBuiltinModule('cloudflare:workers') as Workers);

/**
 * Keeps work that others may wait for going after its caller has left. workerd would drop it when
 * the caller's request ends, and every later call for that site would wait for ever.
 */
export function outliveRequest(work: Promise<unknown>): void {
  if (workers) workers.waitUntil(work.catch(() => {}));
}
