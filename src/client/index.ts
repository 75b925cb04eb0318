export { type Client, createClient } from './client.ts';
export { BlockedError, DelayError, StoreError } from './errors.ts';
export { PrivateAddressError } from './http/http.ts';
export { LocalError } from './http/local-fault.ts';
export type { ClientOptions } from './options.ts';
export type { ClientVerdict, Site } from './site.ts';
