import { type FetchRobotsOptions, fetchRobots } from '../fetch-robots.ts';
import type { Http } from '../http/http.ts';
import type { Copy, Entry, FreshEntry } from './entry.ts';
import { backOff, DEFAULT_LIFETIME, statedLifetime, valuesOf, waitAskedBy } from './lifetime.ts';

export type RefreshOptions = Omit<FetchRobotsOptions, 'validators'>;

export interface Refreshed extends FreshEntry {
  /** How long the site asked to be left alone. */
  readonly retryAfterMs?: number | undefined;
}

/** Asks the site for its file, and gives the entry that follows `previous`. */
export async function refreshEntry(
  http: Http,
  origin: string,
  previous: Entry | undefined,
  options: RefreshOptions,
): Promise<Refreshed> {
  const old = previous?.copy;
  const validators = old && {
    url: old.outcome.url,
    etag: old.etag,
    lastModified: old.lastModified,
  };
  const { outcome, body, notModified, headers, mayBeLocal } = await fetchRobots(http, origin, {
    ...options,
    validators,
  });
  const header = (name: string) => headers[name]?.toString();

  if (outcome.result === 'unreachable') {
    const failures = (previous?.failures ?? 0) + 1;
    const retryAfterMs = waitAskedBy(outcome.status ?? 0, header);
    const entry = { outcome, failures, copy: old };
    return { entry, freshForMs: backOff(failures, retryAfterMs), retryAfterMs, mayBeLocal };
  }
  const confirmed = notModified ? old : undefined;
  const lifetimeMs = statedLifetime(header) ?? confirmed?.lifetimeMs ?? DEFAULT_LIFETIME;
  if (outcome.result === 'unavailable') {
    return { entry: { outcome, failures: 0 }, freshForMs: lifetimeMs };
  }
  const copy: Copy = {
    body: confirmed?.body ?? Buffer.from(body ?? []).toString('base64'),
    outcome: confirmed?.outcome ?? outcome,
    lifetimeMs,
    etag: header('etag') ?? confirmed?.etag,
    lastModified: valuesOf(header('last-modified'))[0] ?? confirmed?.lastModified,
  };
  return { entry: { outcome: copy.outcome, failures: 0, copy }, freshForMs: lifetimeMs };
}
