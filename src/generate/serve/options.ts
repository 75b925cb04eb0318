import * as v from 'valibot';
import type { OneOrMany } from '../config.ts';
import { refuse } from '../findings.ts';
import { checkPlainData } from '../plain-data.ts';
import type { ServedConfig } from '../project-config.ts';

export interface ServeOptions {
  /** Hosts to keep out of search, such as `staging.example.com` or `pr-*.example.com`. */
  readonly stagingHosts?: OneOrMany<string> | undefined;
  /** `closed`, the default, disallows everything. `noindex` puts the header on every response. */
  readonly staging?: 'closed' | 'noindex' | undefined;
  /** Reads `X-Forwarded-Host` and `X-Forwarded-Port`. Only for a proxy that always overwrites them. */
  readonly trustProxy?: boolean | undefined;
  /** Seconds for which the real file may be cached; an hour by default. */
  readonly maxAge?: number | undefined;
  /** Gets each of the generator's warnings at start-up, in place of `console.warn`. */
  readonly onWarning?: ((warning: string) => void) | undefined;
}

// Each text says what is expected.
const SECONDS = 'a whole number of seconds';
const entries = {
  stagingHosts: v.optional(
    v.union([v.string(), v.array(v.string())], 'a host, or a list of hosts'),
  ),
  staging: v.optional(v.picklist(['closed', 'noindex'], '"closed" or "noindex"')),
  trustProxy: v.optional(v.boolean('true or false')),
  maxAge: v.optional(v.pipe(v.number(SECONDS), v.safeInteger(SECONDS), v.minValue(0, SECONDS))),
  onWarning: v.optional(v.function('a function')),
};
const NAMES = Object.keys(entries);
const schema = v.strictObject(entries);

/** A mistyped option would leave staging open without a word. */
export function checkOptions(config: ServedConfig, options: ServeOptions): void {
  const misplaced = NAMES.find((name) => Object.hasOwn(config ?? {}, name));
  if (misplaced) refuse([misplaced], 'option-in-config');
  checkPlainData(options, ['options']);
  const [issue] = v.safeParse(schema, options).issues ?? [];
  const place = [String(issue?.path?.[0].key ?? 'options')];
  if (issue?.type === 'strict_object') refuse(place, 'unknown-option', { names: NAMES });
  if (issue) refuse(place, 'wrong-type', { expected: issue.message });
  if (options.staging !== undefined && !('stagingHosts' in options))
    refuse(['staging'], 'staging-without-hosts');
}
