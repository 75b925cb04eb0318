import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { PrivateAddressError } from './errors.ts';

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');
const LOCAL_NAME = /^[^.]+\.?$|\.(?:localhost|local|localdomain|internal|lan|home\.arpa)\.?$/;

export function isPublicAddress(text: string): boolean {
  if (!isIP(text)) return false;
  const address = ipaddr.process(text);
  if (address instanceof ipaddr.IPv6) {
    // An IPv6-only network reaches every IPv4 site through this prefix.
    if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join('.'));
    if (!address.match(GLOBAL_UNICAST)) return false;
  }
  return address.range() === 'unicast';
}

/** Sockets skip the look-up for an IP address, so it needs a check of its own. */
export function checkLiteral(host: string): void {
  if (isIP(host) && !isPublicAddress(host)) throw new PrivateAddressError(host);
}

/** The socket connects to the very addresses that were checked, so DNS cannot change in between. */
export const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, { ...options, all: true }, (error, found) => {
    if (error) return done(error, []);
    const [first] = found;
    if (!first || !found.every(({ address }) => isPublicAddress(address))) {
      return done(new PrivateAddressError(host), []);
    }
    return options.all ? done(null, found) : done(null, first.address, first.family);
  });
};

/** Refuses a name that is local by its form. */
export function checkLocalName(host: string): void {
  if (!isIP(host) && LOCAL_NAME.test(host)) throw new PrivateAddressError(host);
}

/**
 * For a name that a proxy, or the user's `fetch`, will look up again. Behind a proxy there is often
 * no outside DNS, so a name that does not resolve here may pass.
 */
export async function checkNameForProxy(host: string): Promise<void> {
  if (isIP(host)) return;
  checkLocalName(host);
  const error = await new Promise((resolve) => publicLookup(host, {}, resolve));
  if (error instanceof PrivateAddressError) throw error;
}
