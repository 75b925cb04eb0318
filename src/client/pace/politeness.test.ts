import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { openClient, openStore, recordSends, rejection, siteWith } from '../../../test/clients.js';
import { drip } from '../../../test/hostile-bodies.js';
import { startSite } from '../../../test/servers.js';
import { BackOff } from './back-off.ts';

const DAY = 86_400_000;
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

/** A handler that answers once `limit` requests wait, or after a while; `most` is how many did. */
function gauge(limit) {
  const waiting = new Set();
  const state = { most: 0 };
  const handler = (_, response) => {
    state.most = Math.max(state.most, waiting.add(response).size);
    const answer = () => {
      for (const each of waiting) each.end();
      waiting.clear();
    };
    setTimeout(answer, waiting.size >= limit ? 10 : 500);
  };
  return Object.assign(state, { handler });
}

describe.for(['memory', 'ioredis'])('on %s', (store) => {
  const open = async (skip, options?) => (await openStore(store, skip)).open(options);

  test.for([
    [4, {}],
    [10, { maxConcurrencyPerOrigin: 10 }],
    [2, { maxConcurrency: 2 }],
  ])('%i requests await their headers with %j', async ([most, options], { skip }) => {
    const pages = gauge(most);
    const [client, site] = [await open(skip, options), await siteWith('', { '/': pages.handler })];
    await times(60, () => client.fetch(site.origin));
    expect(pages.most).toBe(most);
  });

  test('unread bodies, failures and aborts free their places', async ({ skip }) => {
    const routes = {
      '/drip': drip(),
      '/hang': () => {},
      '/reset': ({ socket }) => socket.destroy(),
    };
    const [client, { origin }] = [
      await open(skip, { maxConcurrency: 4 }),
      await siteWith('', routes),
    ];
    await times(9, () => client.fetch(`${origin}/drip`));
    await times(9, () => rejection(client.fetch(`${origin}/reset`)));
    const signal = AbortSignal.timeout(100);
    await times(9, () => rejection(client.fetch(`${origin}/hang`, { signal })));
    expect((await client.fetch(origin)).status).toBe(404);
  });

  test('429 and 503 slow an origin down more and more, until it recovers', async ({ skip }) => {
    const statuses = [429, 503];
    const page = (_, response) => response.writeHead(statuses.shift() ?? 200).end();
    const [client, { origin }] = [await open(skip), await siteWith('', { '/': page })];
    const sends = recordSends();
    for (let i = 0; i < 4; i++) await client.fetch(origin);
    expect(sends[1] - sends[0]).toBeGreaterThanOrEqual(500);
    expect(sends[2] - sends[1]).toBeGreaterThanOrEqual(1000);
    expect(await client.delayAt(origin)).toBe(0);
  });

  test.for([
    [404, '1798896193', 0],
    [500, '600', 0],
    [304, '600', 0],
    [429, '1798896193', DAY],
    [503, ['600', '600'], 600_000],
    [503, ['60', '600'], 600_000],
    [429, Array(2).fill(new Date(Date.now() + 2 * DAY).toUTCString()), DAY],
    [302, '600', 600_000],
  ])('a %i with Retry-After %j holds for %i ms', async ([status, value, ms], { skip }) => {
    const client = await open(skip, { maxDelay: 1000 });
    const answer = { status, headers: { 'retry-after': value } };
    const site = await siteWith('', { '/': answer });
    await client.fetch(site.origin);
    const sites = status === 302 ? [site] : [site, await startSite({ '/robots.txt': answer })];
    for (const { origin } of sites) {
      const wait = await client.waitTurn(origin).then(
        () => 0,
        (error) => error.retryAt - Date.now(),
      );
      expect(wait).toBeGreaterThan(ms - 30_000);
      expect(wait).toBeLessThan(ms + 10);
    }
  });
});

test('back-off counts requests that were under way together once, and has a ceiling', async () => {
  const backOff = new BackOff(60_000);
  const sentAt = performance.now();
  await sleep(1);
  for (const isOverloaded of [true, true, false, true]) backOff.record('a', isOverloaded, sentAt);
  expect([backOff.lengthen('a', 2000), backOff.lengthen('b', 0)]).toEqual([2500, 0]);
  for (let i = 0; i < 20; i++) backOff.record('a', true, performance.now());
  expect([0, 50_000, DAY].map((ms) => backOff.lengthen('a', ms))).toEqual([30_000, 60_000, DAY]);
});

test('requests for robots.txt queue too', async () => {
  const files = gauge(2);
  const sites = await times(8, () => startSite(files.handler));
  const client = openClient({ maxConcurrency: 2 });
  expect(await times(8, (i) => client.isAllowed(sites[i].origin))).not.toContain(false);
  expect(files.most).toBe(2);
});

test('calls may share a signal, which still aborts their bodies', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  const [client, { origin }] = [openClient(), await siteWith('', { '/drip': drip() })];
  const controller = new AbortController();
  const listen = vi.spyOn(controller.signal, 'addEventListener');
  const { signal } = controller;
  await times(100, () => client.fetch(origin, { signal }));
  const body = rejection((await client.fetch(`${origin}/drip`, { signal })).text());
  controller.abort();
  expect((await body).name).toBe('AbortError');
  expect([listen.mock.calls.length, warn.mock.calls]).toEqual([1, []]);
});

test("an adapter's own responses count as the client's do", async () => {
  const [client, { origin }] = [openClient(), await siteWith('')];
  await client.reportResponse(origin, { status: 404, headers: { 'retry-after': '600' } });
  await client.waitTurn(origin);
  await client.reportResponse(origin, { status: 429, headers: {} });
  expect(await client.delayAt(origin)).toBe(500);
});
