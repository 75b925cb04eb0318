// How long things last, in milliseconds, as response headers ask.
import { isOverloaded, REDIRECT_STATUSES } from '../../common/http-status.ts';
import { headerValues, type PageHeaders } from '../../page/headers.ts';
import { meantSeconds } from '../pace/meant-delay.ts';

/** The part of a response that comes before its body. */
export interface ResponseHead {
  readonly status?: number | undefined;
  readonly headers?: PageHeaders;
}

type HeaderOf = (name: string) => string | null | undefined;

const SECOND = 1000;
const MINUTE = 60 * SECOND;
/** RFC 9309 §2.4. */
const MAX_LIFETIME = 24 * 60 * MINUTE;
/** For `no-cache` and the like: taken at their word, they would double a crawler's requests. */
const UNCACHEABLE_LIFETIME = MINUTE;
/** Servers send a Unix time by mistake, which as a number of seconds is decades. */
export const MAX_RETRY_AFTER = 24 * 60 * MINUTE;
const FIRST_RETRY_DELAY = 30 * SECOND;
const MAX_RETRY_DELAY = 5 * MINUTE;

/** `undefined` if the response does not say. */
export function statedLifetime(header: HeaderOf): number | undefined {
  const control = header('cache-control') ?? '';
  if (/(?:^|,)\s*no-(?:cache|store)\s*(?:,|$)/i.test(control)) return UNCACHEABLE_LIFETIME;
  const maxAge = /(?:^|[,\s])max-age="?(\d+)/i.exec(control)?.[1];
  const [expires] = valuesOf(header('expires'));
  if (maxAge === undefined && !expires) return undefined;
  const whole = maxAge === undefined ? timeUntil(expires, header) : Number(maxAge) * SECOND;
  const left = (whole ?? 0) - (secondsIn(valuesOf(header('age'))[0]) ?? 0);
  return left > 0 ? Math.min(left, MAX_LIFETIME) : UNCACHEABLE_LIFETIME;
}

export const DEFAULT_LIFETIME = MAX_LIFETIME;
/** For a 4xx that may be a proxy's own. */
export const DOUBTED_LIFETIME = MINUTE;

/** How long to leave a site alone after so many failures in a row. */
export function retryDelay(failures: number, retryAfter: number | undefined): number {
  if (retryAfter !== undefined) return Math.max(retryAfter, SECOND);
  return Math.min(FIRST_RETRY_DELAY * 2 ** (failures - 1), MAX_RETRY_DELAY);
}

/** The wait that a response asks for. RFC 9110 §10.2.3 and RFC 6585 give it a meaning on these only. */
export function waitAskedBy({ status = 0, headers = {} }: ResponseHead): number | undefined {
  if (!isOverloaded(status) && !REDIRECT_STATUSES.has(status)) return undefined;
  return retryAfterOf((name) => headerValues(headers, name).join(', '));
}

/** The longest of the readable Retry-After headers; `undefined` if there is none. */
export function retryAfterOf(header: HeaderOf): number | undefined {
  const waits = valuesOf(header('retry-after')).flatMap(
    (value) => timeUntil(value, header) ?? meantMilliseconds(value) ?? [],
  );
  return waits.length > 0 ? Math.min(Math.max(...waits), MAX_RETRY_AFTER) : undefined;
}

/** Parts repeated headers that were joined with commas. The comma after a date's weekday stays. */
export function valuesOf(joined: ReturnType<HeaderOf>): string[] {
  return (
    joined
      ?.split(/(?<!\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}),/i)
      .map((value) => value.trim()) ?? []
  );
}

function meantMilliseconds(value: string): number | undefined {
  const seconds = meantSeconds(value);
  return seconds === undefined ? undefined : seconds * SECOND;
}

function secondsIn(value: ReturnType<HeaderOf>): number | undefined {
  return value && /^\s*\d+(?:\.\d+)?\s*$/.test(value) ? Number(value) * SECOND : undefined;
}

/** By the server's own clock where it shows it, since ours may differ. */
function timeUntil(date: ReturnType<HeaderOf>, header: HeaderOf): number | undefined {
  const then = timeOf(date);
  if (then === undefined) return undefined;
  return Math.max(0, then - (timeOf(valuesOf(header('date'))[0]) ?? Date.now()));
}

function timeOf(date: ReturnType<HeaderOf>): number | undefined {
  // `Date.parse` also takes "-1" for a date, and reads one that has no zone as local time.
  if (!date || !/\d\d:\d\d/.test(date)) return undefined;
  const time = Date.parse(/ \d{4}$/.test(date) ? `${date} GMT` : date);
  return Number.isNaN(time) ? undefined : time;
}
