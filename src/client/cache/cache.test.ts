import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { openStore, pathsOf, rejection, siteWith } from '../../../test/clients.js';
import { REDIS_LIBRARIES } from '../../../test/redis.js';
import { redirect, startSite } from '../../../test/servers.js';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const RULES = 'User-agent: *\nDisallow: /x';

describe.for(['memory', ...REDIS_LIBRARIES])('the cache, on %s', (store) => {
  async function setUp(skip, robotsTxt, options?) {
    const { open, pass } = await openStore(store, skip);
    const routes = { '/robots.txt': robotsTxt };
    const site = await startSite(routes);
    const client = open(options);
    const explain = (path) => client.explain(site.origin + path);
    const serve = (next) => Object.assign(routes, { '/robots.txt': next });
    return { open, pass, site, client, explain, serve };
  }

  test('makes one request for parallel and later checks', async ({ skip }) => {
    const { client, site } = await setUp(skip, RULES);
    const checks = Array.from({ length: 100 }, (_, i) => client.isAllowed(`${site.origin}/x${i}`));
    expect(await Promise.all(checks)).toEqual(Array(100).fill(false));
    expect(await client.isAllowed(new URL('/y', site.origin))).toBe(true);
    const [first, second] = [await client.site(site.origin), await client.site(site.origin)];
    expect(first.cached.policy).toBe(second.cached.policy);
    expect(site.requests).toHaveLength(1);
  });

  test.for([
    [{ status: 404, body: RULES }, 'unavailable'],
    ['', 'no-group'],
  ])('allows all after %j, with one request a day', async ([answer, reason], { skip }) => {
    const { explain, site, pass } = await setUp(skip, answer);
    expect(await explain('/x')).toMatchObject({ allowed: true, reason });
    await pass(DAY - MINUTE);
    await explain('/x');
    expect(site.requests).toHaveLength(1);
    await pass(MINUTE);
    await explain('/x');
    expect(site.requests).toHaveLength(2);
  });

  test('blocks after a 503, backs off, then takes up the real rules', async ({ skip }) => {
    const { explain, site, pass, serve } = await setUp(skip, { status: 503 });
    const fetch = { status: 503, stale: false };
    expect(await explain('/y')).toMatchObject({ allowed: false, reason: 'unreachable', fetch });
    await pass(30_000);
    await explain('/y');
    serve(RULES);
    await pass(30_000);
    expect((await explain('/y')).allowed).toBe(false);
    await pass(30_000);
    expect((await explain('/y')).allowed).toBe(true);
    expect(site.requests).toHaveLength(3);
  });

  test('keeps the last good copy through a month of outage, marked stale', async ({ skip }) => {
    const { explain, pass, serve } = await setUp(skip, RULES);
    await explain('/');
    serve({ status: 503 });
    for (const days of [1, 30]) {
      await pass(days * DAY);
      const fetch = { stale: true, status: 503 };
      expect(await explain('/x')).toMatchObject({ allowed: false, reason: 'rule', fetch });
      expect((await explain('/y')).allowed).toBe(true);
    }
    serve({ status: 404 });
    await pass(5 * MINUTE);
    expect(await explain('/x')).toMatchObject({ allowed: true, fetch: { stale: false } });
  });

  test.for([
    [{ 'cache-control': 'public, max-age=600' }, 10 * MINUTE],
    [{ 'cache-control': 'max-age=2592000' }, DAY],
    [{ 'cache-control': 'max-age=600', age: '300' }, 5 * MINUTE],
    [{ 'cache-control': 'max-age=600', age: ['300', '300'] }, 5 * MINUTE],
    [{ 'cache-control': 'no-store' }, MINUTE],
    [{ date: 'Mon, 01 Jan 2001 00:00:00 GMT', expires: 'Mon Jan  1 00:10:00 2001' }, 10 * MINUTE],
  ])('refreshes when %j runs out', async ([headers, lifetime], { skip }) => {
    const { client, site, explain, pass, serve } = await setUp(skip, { headers, body: RULES });
    await explain('/');
    serve('');
    await pass(lifetime - 20_000);
    expect((await explain('/x')).allowed).toBe(false);
    await pass(20_000);
    await sleep(20);
    expect(await client.isAllowed(`${site.origin}/x`)).toBe(true);
  });

  test('revalidates, and keeps the rules and their lifetime on a 304', async ({ skip }) => {
    const headers = { etag: '"a"', 'cache-control': 'max-age=600' };
    const { explain, site, pass, serve } = await setUp(skip, { headers, body: RULES });
    await explain('/');
    serve({ status: 304 });
    for (let i = 1; i <= 2; i++) {
      await pass(10 * MINUTE);
      expect(await explain('/x')).toMatchObject({ reason: 'rule', fetch: { stale: false } });
      expect(site.requests[i].headers['if-none-match']).toBe('"a"');
    }
  });

  test.for(['/a/robots.txt', '/robots.txt?from=a'])(
    'stores a redirect to %s for the first origin only',
    async (path, { skip }) => {
      const other = await siteWith('Disallow: /b', { [path]: RULES });
      const { client, explain } = await setUp(skip, redirect(other.origin + path));
      expect((await explain('/x')).allowed).toBe(false);
      expect(await client.isAllowed(`${other.origin}/x`)).toBe(true);
      expect(await client.isAllowed(`${other.origin}/b`)).toBe(false);
      expect((await explain('/b')).allowed).toBe(true);
    },
  );

  test('keeps agents and User-Agent headers apart', async ({ skip }) => {
    const { open, site } = await setUp(skip, (request, response) => {
      response.statusCode = request.headers['user-agent'] === 'BadBot' ? 403 : 200;
      response.end('User-agent: FooBot\nDisallow: /');
    });
    const reasons = [];
    for (const options of [{ userAgent: 'BadBot' }, {}, { agent: 'BarBot' }]) {
      reasons.push((await open(options).explain(site.origin)).reason);
    }
    expect(reasons).toEqual(['unavailable', 'rule', 'no-group']);
    expect(site.requests).toHaveLength(store === 'memory' ? 3 : 2);
  });

  test('blocks when the hook refuses a redirect, and tells no other client', async ({ skip }) => {
    const other = await siteWith('');
    const moved = redirect(`${other.origin}/robots.txt`);
    const { explain, open, site } = await setUp(skip, moved, { beforeRedirect: () => false });
    const fetch = { result: 'unreachable', cause: 'redirect-refused' };
    expect(await explain('/')).toMatchObject({ allowed: false, fetch });
    expect(other.requests).toEqual([]);
    expect(await open().isAllowed(site.origin)).toBe(true);
  });

  test("does not fail the others for one caller's abort", async ({ skip }) => {
    const responses = [];
    const { client, site } = await setUp(skip, (_, response) => responses.push(response));
    const controller = new AbortController();
    const aborted = rejection(client.fetch(`${site.origin}/y`, { signal: controller.signal }));
    await vi.waitUntil(() => responses.length, 20_000);
    const patient = client.isAllowed(`${site.origin}/y`);
    controller.abort('enough');
    expect(await aborted).toBe('enough');
    responses[0].end(RULES);
    expect(await patient).toBe(true);
    expect(pathsOf(site)).toEqual(['/robots.txt']);
  });

  test('reads a streamed file with a BOM and a stray byte, in each client', async ({ skip }) => {
    const bytes = Buffer.from('\xef\xbb\xbfUser-agent: *\n# \xe9\nDisallow: /\xe9', 'latin1');
    const { open, site } = await setUp(skip, (_, response) => {
      response.write(bytes.subarray(0, 2), () => response.end(bytes.subarray(2)));
    });
    for (const client of [open(), open()]) {
      expect(await client.isAllowed(`${site.origin}/%E9`)).toBe(false);
    }
  });

  test('evicts past its bound, and comes back to the same verdict', async ({ skip }) => {
    const { client, site, explain } = await setUp(skip, RULES, { maxCacheBytes: 100 });
    await explain('/');
    await explain('/');
    await client.isAllowed((await siteWith('')).origin);
    expect(client.cache.peek(`${site.origin}/`)).toBeUndefined();
    expect((await explain('/x')).allowed).toBe(false);
    expect(site.requests).toHaveLength(store === 'memory' ? 2 : 1);
  });
});
