import { expect, test } from 'vitest';
import {
  openClient,
  openRedis,
  openStore,
  pathsOf,
  rejection,
  siteWith,
} from '../../test/clients.js';
import { startProxy, startSite } from '../../test/servers.js';

const refusing = (status, headers = {}) =>
  startSite((_, response) => response.writeHead(status, headers).end());

test('no error status through a proxy reaches the fleet', async ({ skip }) => {
  const { redis } = await openRedis('ioredis', skip);
  for (const status of [400, 401, 402, 404, 429, 500, 503]) {
    const proxy = await refusing(status, { 'retry-after': 3600 });
    const { origin } = await siteWith('Disallow: /x');
    const { fetch } = await openClient({ redis, proxy: proxy.origin }).explain(origin);
    expect(fetch.message).toContain(`through the proxy 127.0.0.1:${proxy.port}`);
    const direct = openClient({ redis });
    expect(await direct.isAllowed(`${origin}/x`)).toBe(false);
    expect((await direct.fetch(origin)).status).toBe(404);
  }
});

test.for(['direct', 'another proxy'])("a proxy's 403 does not hold for %s", async (route) => {
  const site = await siteWith('Disallow: /x');
  let proxy = (await refusing(403)).origin;
  const client = openClient({ proxy: () => proxy });
  expect((await client.site(site.origin)).expiresAt - Date.now()).toBeLessThanOrEqual(60_000);
  proxy = route === 'direct' ? undefined : (await startProxy()).origin;
  expect((await rejection(client.fetch(`${site.origin}/x`))).name).toBe('BlockedError');
  expect(pathsOf(site)).toEqual(['/robots.txt']);
});

test('a file that is really missing is asked for once by each proxy', async () => {
  const [site, ...proxies] = [await startSite(), await startProxy(), await startProxy()];
  let page = 0;
  const client = openClient({ proxy: () => proxies[page % 2].origin });
  for (; page < 6; page++) await client.fetch(site.origin);
  expect(pathsOf(site).filter((path) => path === '/robots.txt')).toHaveLength(2);
});

test.for([
  { 'x-squid-error': 'ERR_ACCESS_DENIED 0' },
  { 'proxy-status': 'p; error=http_request_denied' },
])('a 403 with %j is a LocalError', async (headers) => {
  const client = openClient({ proxy: (await refusing(403, headers)).origin });
  expect((await rejection(client.isAllowed((await startSite()).origin))).name).toBe('LocalError');
});

test("a proxy's 401 leaves the last file in force", async ({ skip }) => {
  const { open, pass } = await openStore('memory', skip);
  const { origin } = await siteWith('Disallow: /x');
  let proxy: string | undefined;
  const client = open({ proxy: () => proxy });
  await client.isAllowed(origin);
  proxy = (await refusing(401)).origin;
  await pass(2 * 86_400_000);
  expect(await client.explain(`${origin}/x`)).toMatchObject({
    allowed: false,
    fetch: { stale: true },
  });
});
