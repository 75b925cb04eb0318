export { type Client, createClient } from './client.ts';
export { BlockedError, DelayError, StoreError } from './errors.ts';
export { LocalError, PrivateAddressError } from './http/errors.ts';
export type { ClientOptions } from './options.ts';
export type { ClientVerdict, Site } from './site.ts';
