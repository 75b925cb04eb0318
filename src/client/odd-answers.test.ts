import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { openClient, rejection, siteWith } from '../../test/clients.js';
import { startSite } from '../../test/servers.js';
import { parse } from '../match/robots.ts';
import { retryAfterOf } from './cache/lifetime.ts';
import { rewriteHeaders } from './http/rewrite-headers.ts';

const RULES = 'User-agent: *\nDisallow: /x';
const partial = (range, body) => ({
  status: 206,
  headers: { 'content-range': `bytes ${range}` },
  body,
});

test.for([
  ['unannounced gzip', gzipSync(RULES), 'rule'],
  [
    'gzip twice, announced once',
    { headers: { 'content-encoding': 'gzip' }, body: gzipSync(gzipSync(RULES)) },
    'rule',
  ],
  [
    'a transfer coding',
    { headers: { 'transfer-encoding': 'gzip, chunked' }, body: gzipSync(RULES) },
    'rule',
  ],
  ['unannounced gzip that is cut', gzipSync(RULES).subarray(0, 20), 'unreachable'],
  ['a part', partial('0-13/99', RULES.slice(0, 14)), 'unreachable'],
  ['a part that is the whole', partial('0-25/26', RULES), 'rule'],
])('robots.txt as %s', async ([, route, reason]) => {
  const { origin } = await startSite({ '/robots.txt': route });
  expect(await openClient().explain(`${origin}/x`)).toMatchObject({ allowed: false, reason });
});

test.for([
  ['2s', 2000],
  ['2 Seconds', 2000],
  ['1,5', 1500],
  ['2.0;', 2000],
  ['"2"', 2000],
  ['500ms', 500],
  ['500 milliseconds', 500],
  ['1 minute # please', 60_000],
  ['5-10', 5000],
  ['-1', 0],
  ['soon', 0],
])('Crawl-delay: %s is kept as %i ms, though parse ignores it', async ([value, ms]) => {
  const lines = `Crawl-delay: ${value}\nDisallow: /x\nUser-agent: Other\nCrawl-delay: 999s`;
  expect(await openClient().delayAt((await siteWith(lines)).origin)).toBe(ms);
  expect(parse(`User-agent: *\n${lines}`).for('FooBot').crawlDelay).toBeUndefined();
});

test.for([
  ['3s', 3000],
  ['2 minutes', 120_000],
  ['2030-01-01', undefined],
])('Retry-After: %s is %s ms', ([value, ms]) => {
  expect(retryAfterOf((name) => (name === 'retry-after' ? value : undefined))).toBe(ms);
});

test('Retry-After on a redirect of robots.txt holds the pages back', async () => {
  const headers = { location: '/real', 'retry-after': 600 };
  const { origin } = await startSite({ '/robots.txt': { status: 302, headers }, '/real': RULES });
  expect((await rejection(openClient().fetch(origin))).name).toBe('DelayError');
});

test('hung sites do not stop a healthy one', async () => {
  const [hung, healthy] = [await siteWith('', { '/': () => {} }), await siteWith('')];
  const client = openClient({ maxConcurrency: 2, timeout: 1000 });
  for (let i = 0; i < 2; i++) client.fetch(hung.origin).catch(() => {});
  await vi.waitUntil(() => hung.requests.length === 3, 5000);
  await client.waitTurn(healthy.origin, { signal: AbortSignal.timeout(700) });
  expect((await client.fetch(healthy.origin)).status).toBe(404);
});

test('back-off alone never passes maxDelay', async () => {
  const { origin } = await siteWith('', { '/': { status: 503 } });
  const client = openClient({ maxDelay: 100 });
  for (let i = 0; i < 3; i++) expect((await client.fetch(origin)).status).toBe(503);
});

test("an array's index and a timeout of 0 are no mistakes", async () => {
  const [client, { origin }] = [openClient(), await siteWith('Disallow: /x')];
  const verdicts = [origin, `${origin}/x`].map(client.isAllowed, client);
  expect(await Promise.all(verdicts)).toEqual([true, false]);
  expect((await client.fetch(origin, { timeout: 0 })).status).toBe(404);
});

test("headers are rewritten for undici's newer callback too", () => {
  const [onResponseStart, controller] = [vi.fn(), { rawHeaders: [] }];
  const handler = { onResponseStart };
  rewriteHeaders(handler, (lines) => lines.filter(([name]) => name !== 'b'));
  handler.onResponseStart(controller, 200, { a: ['1', '2'], b: '3' }, 'OK');
  expect(onResponseStart).toHaveBeenCalledWith(controller, 200, { a: ['1', '2'] }, 'OK');
  expect(controller.rawHeaders.join()).toBe('a,1,a,2');
});
