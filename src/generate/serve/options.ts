import * as v from 'valibot';
import { ConfigError, type OneOrMany } from '../config.ts';
import { checkPlainData } from '../plain-data.ts';
import type { ServedConfig } from './project-config.ts';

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

const SECONDS = 'expected a whole number of seconds.';
const entries = {
  stagingHosts: v.optional(
    v.union([v.string(), v.array(v.string())], 'expected a host, or a list of hosts.'),
  ),
  staging: v.optional(v.picklist(['closed', 'noindex'], 'expected "closed" or "noindex".')),
  trustProxy: v.optional(v.boolean('expected true or false.')),
  maxAge: v.optional(v.pipe(v.number(SECONDS), v.safeInteger(SECONDS), v.minValue(0, SECONDS))),
  onWarning: v.optional(v.function('expected a function.')),
};
const NAMES = Object.keys(entries);
const schema = v.strictObject(entries, `the options are ${NAMES.join(', ')}.`);

/** A mistyped option would leave staging open without a word. */
export function checkOptions(config: ServedConfig, options: ServeOptions): void {
  const misplaced = NAMES.find((name) => Object.hasOwn(config ?? {}, name));
  if (misplaced) throw new ConfigError(misplaced, 'it belongs in the second argument.');
  checkPlainData(options, 'options');
  const [issue] = v.safeParse(schema, options).issues ?? [];
  if (issue) throw new ConfigError(v.getDotPath(issue) ?? 'options', issue.message);
  if (options.staging !== undefined && !('stagingHosts' in options)) {
    throw new ConfigError('staging', 'it does nothing without "stagingHosts".');
  }
}
