// An option that is silently ignored can remove the pacing or the proxy, so each is checked.

import { didYouMean } from '../common/did-you-mean.ts';
import { isMapping } from '../common/is-mapping.ts';

const ONE_AGENT = 'A client is one crawler: set userAgent or agent in createClient.';

const FETCH_OPTIONS = ['body', 'headers', 'method', 'redirect', 'referrer', 'signal'];
/** Other HTTP libraries take these, and ignoring them would send the request by another route. */
const ROUTE_OPTIONS = ['agent', 'dispatcher', 'proxy'];

/** Throws unless `options` is absent, or an object with only these keys. `owner` is what takes it. */
export function checkOptions(owner: string, options: unknown, known: readonly string[]): void {
  if (options === undefined || options === null) return;
  checkIsObject(owner, options);
  for (const key of Object.keys(options)) {
    if (known.includes(key)) continue;
    if (isAgentOption(key, known)) throw unknownOption(owner, key, `. ${ONE_AGENT}`);
    const meant = didYouMean(key, known) ?? known.find((name) => overlap(name, key));
    const hint = meant ? `; did you mean ${meant}?` : `. Its options are: ${known.join(', ')}.`;
    throw unknownOption(owner, key, hint);
  }
}

/** Libraries that wrap `fetch` pass their own options along, so only plain mistakes are refused. */
export function checkFetchOptions(init: unknown, clientOptions: readonly string[]): void {
  if (init === undefined || init === null) return;
  const owner = 'client.fetch';
  checkIsObject(owner, init);
  for (const [key, value] of Object.entries(init)) {
    if (value === undefined || value === null || FETCH_OPTIONS.includes(key)) continue;
    if (
      key === 'userAgent' ||
      (key === 'agent' && (typeof value === 'string' || 'tokens' in Object(value)))
    ) {
      throw unknownOption(owner, key, `. ${ONE_AGENT}`);
    }
    if (ROUTE_OPTIONS.includes(key))
      throw unknownOption(owner, key, '. Set proxy in createClient.');
    if (key === 'timeout') {
      // A wrapper that has a timeout of its own enforces it through the signal.
      // To those libraries, 0 means no timeout.
      if (init.signal || value === 0 || value === false) continue;
      throw unknownOption(owner, key, '. Pass signal: AbortSignal.timeout(milliseconds).');
    }
    const ofClient = didYouMean(key, clientOptions);
    if (ofClient) throw unknownOption(owner, key, `. Set ${ofClient} in createClient.`);
    const meant = didYouMean(key, FETCH_OPTIONS);
    if (meant) throw unknownOption(owner, key, `; did you mean ${meant}?`);
  }
}

/** For methods that take only a URL, where `parse()`'s take an agent too. */
export function checkNoAgent(owner: string, extra: unknown): void {
  // An array's `map` and `filter` pass an index.
  if (extra === undefined || typeof extra === 'number') return;
  throw new TypeError(`${owner} takes only a URL. ${ONE_AGENT}`);
}

/** A header's value, as HTTP libraries give it. */
export type RetryAfter = string | readonly string[] | number | Date | null | undefined;

/** Any other object, such as the whole `Headers`, would silently hold nothing back. */
export function checkRetryAfter(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  if (Array.isArray(value) || value instanceof Date) return;
  throw new TypeError("client.reportRetryAfter takes the header's value: seconds, or a date.");
}

function checkIsObject(
  owner: string,
  options: unknown,
): asserts options is Record<string, unknown> {
  if (options instanceof AbortSignal) throw new TypeError(`${owner} takes a signal as { signal }.`);
  if (isMapping(options)) return;
  const hint = typeof options === 'string' ? ` ${ONE_AGENT}` : '';
  const kind = Array.isArray(options) ? 'list' : typeof options;
  throw new TypeError(`${owner} takes an object of options, not a ${kind}.${hint}`);
}

const unknownOption = (owner: string, key: string, hint: string) =>
  new TypeError(`${owner} has no option ${JSON.stringify(key)}${hint}`);

const isAgentOption = (key: string, known: readonly string[]) =>
  /^(?:agent|userAgent|tokens)$/.test(key) && !known.includes('agent');

const overlap = (a: string, b: string) =>
  a.toLowerCase().includes(b.toLowerCase()) || b.toLowerCase().includes(a.toLowerCase());
