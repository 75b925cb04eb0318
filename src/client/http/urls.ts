import { IS_WORKERD } from '../runtime.ts';

const isHttp = (url: URL | null): url is URL =>
  url?.protocol === 'http:' || url?.protocol === 'https:';

/** An http(s) URL less its credentials and fragment, which are neither sent nor shown. */
export function parseTarget(text: string | URL, base?: string): URL | undefined {
  const url = URL.parse(String(text), base);
  if (!isHttp(url)) return undefined;
  if (url.username || url.password) url.username = url.password = '';
  if (url.href.includes('#')) url.hash = '';
  return url;
}

/** The errors here leave out the input, since it may hold a password. */
export function targetOf(text: string | URL): URL {
  const url = parseTarget(text);
  if (!url) throw new TypeError('Only a valid, absolute http:// or https:// URL can be fetched.');
  return url;
}

/** Browsers send a Location's bytes on as they came. Only workerd does not read them as Latin-1. */
export const escapedLocation = (location: string): string =>
  IS_WORKERD ? location : location.replace(/[\x80-\xff]/g, (byte) => escape(byte));

export function proxyOf(text: string): URL {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (!isHttp(url)) throw new TypeError('A proxy must be a valid http:// or https:// URL.');
  return url;
}

/** The host as sockets take it: an IPv6 address has no brackets. */
export const hostOf = ({ hostname }: URL): string =>
  hostname.startsWith('[') ? hostname.slice(1, -1) : hostname;

/** A typed host name in the form that `hostOf` gives. */
export function normalHost(typed: string): string {
  const url = URL.parse(`http://${typed}`) ?? URL.parse(`http://[${typed}]`);
  return url ? hostOf(url) : typed;
}

/** Unlike `pathname + search`, this keeps a bare trailing `?`. */
export const pathOf = (url: URL): string => url.href.slice(url.origin.length);
