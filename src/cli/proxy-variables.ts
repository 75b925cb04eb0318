import { BlockList, isIP } from 'node:net';
import { hostOf, normalHost } from '../client/http/urls.ts';

const CURL_PROXY_PORT = 1080;

/**
 * The proxy that the environment names for a URL, read as curl reads it. The packages for this job
 * differ from curl on subdomains and address ranges, and so send staging sites through the proxy.
 */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const variable = (name: string) => (env[name] || env[name.toUpperCase()])?.trim();
  const proxy = variable(`${url.protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
  const exceptions = variable('no_proxy') ?? '';
  if (!proxy || exceptions === '*') return undefined;
  if (exceptions.split(/[,\s]+/).some((exception) => covers(exception, url))) return undefined;
  if (proxy.includes('://')) return proxy;
  const address = proxy.replace(/\/$/, '');
  return /:\d+$/.test(address) ? `http://${address}` : `http://${address}:${CURL_PROXY_PORT}`;
}

/** Beyond curl, an exception may have a port or start with `*.`, as other tools allow. */
function covers(exception: string, url: URL): boolean {
  const [, name = exception, port] = /^([^:]+|\[.+\]):(\d+)$/.exec(exception) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const host = hostOf(url).replace(/\.$/, '');
  if (isIP(host)) return isInRange(host, name.replace(/[[\]]/g, ''));
  const domain = normalHost(name.replace(/^\*?\.|\.$/g, ''));
  return host === domain || host.endsWith(`.${domain}`);
}

/** `range` is one address, or a CIDR block. */
function isInRange(address: string, range: string): boolean {
  const [family, allBits] =
    isIP(address) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const [, start = '', bits = allBits] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  if (isIP(start) !== isIP(address) || Number(bits) > allBits) return false;
  const block = new BlockList();
  block.addSubnet(start, Number(bits), family);
  return block.check(address, family);
}
