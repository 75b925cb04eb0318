import { createClient as createNodeRedis } from '@redis/client';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openClient, openRedis, rejection, siteWith } from '../../../test/clients.js';
import { freePort } from '../../../test/redis.js';
import { startProxy, startSite } from '../../../test/servers.js';

const secondsToTurn = (client, origin) =>
  client.waitTurn(origin).then(
    () => 0,
    (error) => (error.retryAt - Date.now()) / 1000,
  );

async function evictAll(redis, policy) {
  await redis.config('SET', 'maxmemory-policy', policy, 'maxmemory', 1);
  await vi.waitUntil(async () => (await redis.dbsize()) === 0, 10_000);
  await redis.config('SET', 'maxmemory', 0);
}

const LOSSES = {
  'a flush': ({ redis }) => redis.flushall(),
  "the loss of the origin's key": async ({ redis }) => redis.del(await redis.keys('*:pace')),
  'volatile-lru': ({ redis }) => evictAll(redis, 'volatile-lru'),
  'allkeys-lru': ({ redis }) => evictAll(redis, 'allkeys-lru'),
  'a quick restart': ({ server }) => server.stop().then(server.start),
};

test.for(Object.keys(LOSSES))(
  'after %s, no running process sends early',
  async (loss, { skip }) => {
    const { server, redis } = await openRedis('ioredis', skip);
    const { origin } = await siteWith('Crawl-delay: 300');
    const [sender, idle] = [openClient({ redis }), openClient({ redis })];
    await sender.fetch(origin);
    await sender.close();
    await redis.ping();
    await LOSSES[loss]({ server, redis });
    await redis.ping();
    expect(await secondsToTurn(idle, origin)).toBeGreaterThan(270);
    expect(await secondsToTurn(openClient({ redis }), origin)).toBeGreaterThan(270);
  },
);

test('a process that starts after an eviction waits too', async ({ skip }) => {
  const { redis } = await openRedis('ioredis', skip);
  const { origin } = await siteWith('Crawl-delay: 300');
  await openClient({ redis }).waitTurn(origin);
  await evictAll(redis, 'allkeys-lru');
  expect(await secondsToTurn(openClient({ redis }), origin)).toBeGreaterThan(270);
});

test('a Retry-After is put back after a flush, and other origins go on', async ({ skip }) => {
  const { redis } = await openRedis('@redis/client', skip);
  const [busy, free] = [await siteWith(''), await siteWith('')];
  const [told, other] = [openClient({ redis }), openClient({ redis })];
  await told.reportRetryAfter(busy.origin, 600);
  await redis.flushAll();
  expect(await secondsToTurn(other, busy.origin)).toBeGreaterThan(570);
  expect(await secondsToTurn(other, free.origin)).toBe(0);
});

test("keeps to the pace key of version 0.1.0, but not to its year's Retry-After", async ({
  skip,
}) => {
  const { redis } = await openRedis('ioredis', skip);
  for (const [stored, expected] of [
    [600, 600],
    [365 * 86_400, 86_400],
  ]) {
    const { origin } = await siteWith('');
    await redis.hset(`robotskit:{${origin}}:pace`, 'next', `${Date.now() + stored * 1000}.250`);
    expect(await secondsToTurn(openClient({ redis }), origin)).toBeCloseTo(expected, -2);
  }
});

test.for(['-eval', '-time', '-zadd', '-hget', '-set'])(
  'an ACL with %s is an error at first use',
  async (rule, { skip }) => {
    const { server, redis } = await openRedis('ioredis', skip);
    await redis.acl('SETUSER', 'crawler', 'on', '>pw', '~*', '+@all', rule);
    const limited = new Redis(server.port, '127.0.0.1', { username: 'crawler', password: 'pw' });
    onTestFinished(() => limited.disconnect());
    const { origin } = await siteWith('');
    await expect(openClient({ redis: limited }).isAllowed(origin)).rejects.toThrow(
      /^Redis refuses/,
    );
  },
);

test('an ACL without INFO works, and a flush is still noticed', async ({ skip }) => {
  const { redis } = await openRedis('ioredis', skip);
  await redis.acl('SETUSER', 'default', '-info');
  const { origin } = await siteWith('Crawl-delay: 300');
  const [sender, idle] = [openClient({ redis }), openClient({ redis })];
  await sender.waitTurn(origin);
  await redis.flushall();
  expect(await secondsToTurn(idle, origin)).toBeGreaterThan(270);
});

test('an unconnected client is an error until it is connected', async ({ skip }) => {
  const { server } = await openRedis('ioredis', skip);
  const redis = createNodeRedis({ socket: { host: '127.0.0.1', port: server.port } });
  const [client, { origin }] = [openClient({ redis }), await siteWith('')];
  await expect(client.isAllowed(origin)).rejects.toThrow(/needs a client that is connected/);
  expect(() => openClient({ redis: redis.legacy() })).toThrow(/legacy mode/);
  await redis.on('error', () => {}).connect();
  onTestFinished(() => redis.destroy());
  expect(await client.isAllowed(origin)).toBe(true);
});

test.for([() => undefined, async (_, keys) => [...keys]])(
  'an eval of another kind is an error: %s',
  async (evaluate) => {
    const client = openClient({ redis: { eval: evaluate } });
    await expect(client.isAllowed((await siteWith('')).origin)).rejects.toThrow(
      /ioredis or node-redis/,
    );
  },
);

test("one worker's bad proxy is neither cached nor shared", async ({ skip }) => {
  const { redis } = await openRedis('ioredis', skip);
  const locked = await startProxy({ credentials: 'a:b' });
  for (const proxy of [`http://127.0.0.1:${await freePort()}`, locked.origin]) {
    const [client, { origin }] = [openClient({ redis, proxy }), await siteWith('')];
    expect((await rejection(client.isAllowed(origin))).name).toBe('LocalError');
    expect(await openClient({ redis }).isAllowed(origin)).toBe(true);
    expect(await client.isAllowed(origin)).toBe(true);
    await expect(client.fetch(origin)).rejects.toThrow('fetch failed');
  }
});

test("a proxy's 403 does not open a site to the fleet", async ({ skip }) => {
  const { redis } = await openRedis('ioredis', skip);
  const proxy = await startSite((_, response) => response.writeHead(403).end());
  const { origin } = await siteWith('Disallow: /');
  await openClient({ redis, proxy: proxy.origin }).isAllowed(origin);
  expect(await openClient({ redis }).isAllowed(origin)).toBe(false);
});

test('what may be the failure of a proxy is not shared', async ({ skip }) => {
  const { redis } = await openRedis('ioredis', skip);
  for (const answer of [(_, response) => response.writeHead(502).end(), () => {}]) {
    const [proxy, { origin }] = [await startSite(answer), await siteWith('')];
    const proxied = openClient({ redis, proxy: proxy.origin, timeout: 300 });
    expect(await proxied.isAllowed(origin)).toBe(false);
    expect(await openClient({ redis }).isAllowed(origin)).toBe(true);
  }
});
