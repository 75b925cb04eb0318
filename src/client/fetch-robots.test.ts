import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { bomb, drip, endless } from '../../test/hostile-bodies.js';
import { redirect, startSite } from '../../test/servers.js';
import { parse } from '../index.ts';
import { fetchRobots } from './fetch-robots.ts';
import { createHttp } from './http/http.ts';

const RULES = 'User-agent: *\nDisallow: /x\n';
const http = createHttp({ userAgent: 'FooBot/1.0', allowPrivateNetwork: true });
afterAll(() => http.close());

async function fetchFrom(route, options?) {
  const site = await startSite({ '/robots.txt': route });
  const fetched = await fetchRobots(http, site.origin, options);
  return { ...fetched, site, text: fetched.body && Buffer.from(fetched.body).toString() };
}
const encoded = (encoding, body) => ({ headers: { 'content-encoding': encoding }, body });
const expectHangUp = (site) => vi.waitFor(() => expect(site.sockets.size).toBe(0), 20_000);
const BROKEN = { result: 'unreachable', cause: 'network' };

describe('statuses', () => {
  test.for([
    [401, 'unavailable'],
    [403, 'unavailable'],
    [404, 'unavailable'],
    [410, 'unavailable'],
    [304, 'unreachable'],
    [429, 'unreachable'],
    [500, 'unreachable'],
    [503, 'unreachable'],
    [999, 'unreachable'],
  ])('%i is %s, whatever the body', async ([status, result]) => {
    const { outcome, body, notModified } = await fetchFrom({ status, body: RULES });
    expect(outcome).toMatchObject({ result, cause: 'status', status });
    expect([body, notModified]).toEqual([undefined, false]);
  });

  test('a 429 comes with its Retry-After', async () => {
    const { outcome, headers } = await fetchFrom({ status: 429, headers: { 'Retry-After': '7' } });
    expect(outcome.message).toBe('answered 429 Too Many Requests');
    expect(headers['retry-after']).toBe('7');
  });

  test('the body of an error is neither decoded nor waited for', async () => {
    const mislabelled = await fetchFrom({ status: 403, ...encoded('gzip', 'Forbidden') });
    expect(mislabelled.outcome).toMatchObject({ result: 'unavailable', status: 403 });
    const slow = await fetchFrom(drip(404));
    expect(slow.outcome).toMatchObject({ result: 'unavailable', status: 404 });
    await expectHangUp(slow.site);
  });
});

describe('bodies', () => {
  test.for(['', { status: 204 }, encoded('gzip', '')])('%j is an empty file', async (route) => {
    expect(await fetchFrom(route)).toMatchObject({ outcome: { result: 'fetched' }, text: '' });
  });

  test('HTML is flagged by its content, and its rules still apply', async () => {
    const headers = { 'content-type': 'text/html' };
    const page = await fetchFrom({ headers, body: `<!doctype html>\n${RULES}` });
    expect(page.outcome).toMatchObject({ html: true, contentType: 'text/html' });
    expect(parse(page.body).isAllowed('/x', 'FooBot')).toBe(false);
    expect((await fetchFrom({ headers, body: RULES })).outcome.html).toBe(false);
  });

  test('a byte-order mark and stray Latin-1 arrive as they were sent', async () => {
    const file = Buffer.from('\xef\xbb\xbfUser-agent: *\n# caf\xe9\nDisallow: /x', 'latin1');
    const { body } = await fetchFrom((_, response) => {
      for (const byte of file) response.write(Buffer.of(byte));
      response.end();
    });
    expect(file.equals(body)).toBe(true);
    expect(parse(body).isAllowed('/x', 'FooBot')).toBe(false);
  });

  test.for([
    ['gzip', gzipSync],
    ['X-GZIP', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
    ['gzip, br', (text) => brotliCompressSync(gzipSync(text))],
    ['UTF-8', (text) => text],
    ['gzip', (text) => gzipSync(text).subarray(0, -8)],
    ['deflate', (text) => deflateSync(text).subarray(0, -4)],
    ...Object.entries({ gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync }).map(
      ([label, compress]) => [
        label,
        (text) => Buffer.concat([compress(text), Buffer.from('\r\n')]),
      ],
    ),
  ])('reads Content-Encoding: %s', async ([label, compress]) => {
    expect((await fetchFrom(encoded(label, compress(RULES)))).text).toBe(RULES);
  });

  test.for([
    ['falsely labelled', 'gzip', RULES],
    ['cut short', 'gzip', gzipSync(RULES).subarray(0, 20)],
    ['cut short', 'br', brotliCompressSync(RULES).subarray(0, 20)],
    ['not asked for', 'zstd', RULES],
    ['nested', 'gzip, gzip, gzip', gzipSync(gzipSync(gzipSync(RULES)))],
  ])('a %s body in %s is not taken for an empty file', async ([, label, content]) => {
    const { outcome, body } = await fetchFrom(encoded(label, content));
    expect(outcome).toMatchObject(BROKEN);
    expect(body).toBeUndefined();
  });

  test('obeys a rule at 499 KiB, and drops the line that the limit cuts', async () => {
    const early = `${'User-agent: *\n'.padEnd(499 * 1024, '#')}\nDisallow: /early\n`;
    const { outcome, body } = await fetchFrom(`${early.padEnd(511_985, '#')}\nDisallow: /late-1\n`);
    const robots = parse(body);
    expect([outcome.truncated, robots.truncated]).toEqual([true, true]);
    expect(['/early', '/late-1'].map((path) => robots.isAllowed(path, 'A'))).toEqual([false, true]);
  });

  test.for([512_000, 512_001])('%i bytes are truncated only if over the limit', async (size) => {
    expect((await fetchFrom('#'.repeat(size))).outcome.truncated).toBe(size > 512_000);
  });

  test.for([
    ['an endless body', endless('# filler\n'.repeat(5000))],
    ['a gzip bomb', bomb()],
  ])('stops reading %s just past the limit', async ([, route]) => {
    const { outcome, body, site } = await fetchFrom(route);
    expect(outcome).toMatchObject({ result: 'fetched', truncated: true });
    expect(body.length).toBe(512_001);
    await expectHangUp(site);
  });

  test('stops reading compressed data that never yields anything', async () => {
    const emptyBlocks = Buffer.alloc(50_000, Buffer.of(0, 0, 0, 0xff, 0xff));
    const head = gzipSync('').subarray(0, 10);
    const { outcome, site } = await fetchFrom(endless(emptyBlocks, { head, ...encoded('gzip') }));
    expect(outcome).toMatchObject(BROKEN);
    await expectHangUp(site);
  });
});

describe('failures', () => {
  test('a refused connection', async () => {
    const site = await startSite();
    await site.close();
    const { outcome } = await fetchRobots(http, site.origin);
    expect(outcome).toMatchObject({ ...BROKEN, message: 'refused the connection' });
  });

  test.for([
    ['Content-Length: 999\r\n\r\n', 'end'],
    ['Content-Length: 999\r\n\r\n', 'resetAndDestroy'],
    ['Content-Length: 999\r\nConnection: close\r\n\r\n', 'end'],
    ['Content-Length: 999\r\nConnection: close\r\n\r\n', 'resetAndDestroy'],
    ['Transfer-Encoding: chunked\r\n\r\nfff\r\n', 'end'],
    ['Transfer-Encoding: chunked\r\nConnection: close\r\n\r\nfff\r\n', 'end'],
    ['Transfer-Encoding: chunked\r\nConnection: close\r\n\r\nfff\r\n', 'resetAndDestroy'],
    ['Connection: close\r\n\r\n', 'resetAndDestroy'],
  ])('a body after %j that is cut off by %s', async ([framing, cut]) => {
    // Two turns of the event loop let the client read the data first. Otherwise the system may
    // deliver a reset as an ordinary end.
    const { outcome, body } = await fetchFrom(({ socket }) => {
      socket.write(`HTTP/1.1 200 OK\r\n${framing}User-agent: *\n`, () => {
        setImmediate(() => setImmediate(() => socket[cut]()));
      });
    });
    expect(outcome).toMatchObject(BROKEN);
    expect(body).toBeUndefined();
  });

  test('a body with no stated length may end with the connection', async () => {
    const { text } = await fetchFrom(({ socket }) => socket.end(`HTTP/1.0 200 OK\r\n\r\n${RULES}`));
    expect(text).toBe(RULES);
  });

  test.for([1, 1000])('unasked 1xx responses are skipped, in pieces of %i', async (size) => {
    const interim = 'HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n';
    const answer = `${interim}HTTP/1.1 200 OK\r\nContent-Length: ${interim.length}\r\n\r\n${interim}`;
    const { text } = await fetchFrom(async ({ socket }) => {
      for (let at = 0; at < answer.length; at += size) {
        await new Promise((resolve) =>
          socket.write(answer.slice(at, at + size), () => setImmediate(resolve)),
        );
      }
    });
    expect(text).toBe(interim);
  });

  test('an answer that is not HTTP', async () => {
    expect((await fetchFrom(({ socket }) => socket.end(RULES))).outcome).toMatchObject(BROKEN);
  });

  test.for([
    ['silent', () => {}],
    ['dripping', drip()],
  ])('a %s server times out', async ([, route]) => {
    const { outcome, site } = await fetchFrom(route, { timeout: 200 });
    expect(outcome).toMatchObject({ result: 'unreachable', cause: 'timeout' });
    await expectHangUp(site);
  });

  test('an abort throws its reason', async () => {
    const controller = new AbortController();
    const reason = new Error('enough');
    const { signal } = controller;
    await expect(fetchFrom(() => controller.abort(reason), { signal })).rejects.toBe(reason);
    await expect(fetchFrom(RULES, { signal })).rejects.toBe(reason);
  });
});

describe('redirects', () => {
  const chain = (length) =>
    startSite(({ url }, response) => {
      const hop = Number(url.slice(1)) || 0;
      if (hop === length) return response.end(RULES);
      response.writeHead([301, 302, 303, 307, 308][hop % 5], { location: `/${hop + 1}` }).end();
    });

  test('follows five, across hosts, with the User-Agent on each', async () => {
    const other = await chain(4);
    const { outcome, text, site } = await fetchFrom(redirect(`${other.origin}/0`));
    expect(text).toBe(RULES);
    expect(outcome.url).toBe(`${other.origin}/4`);
    expect(outcome.redirects).toEqual([
      `${site.origin}/robots.txt`,
      ...[0, 1, 2, 3].map((hop) => `${other.origin}/${hop}`),
    ]);
    const agents = [...site.requests, ...other.requests].map((sent) => sent.headers['user-agent']);
    expect(agents).toEqual(Array(6).fill('FooBot/1.0'));
  });

  test('stops at a sixth', async () => {
    const site = await chain(6);
    const { outcome } = await fetchRobots(http, site.origin);
    expect(outcome).toMatchObject({ result: 'unavailable', cause: 'too-many-redirects' });
    expect(site.requests).toHaveLength(6);
  });

  test.for([
    ['/robots.txt#again', 'redirect-loop'],
    [[], 'bad-redirect'],
    ['', 'bad-redirect'],
    ['http://', 'bad-redirect'],
    ['data:,Disallow', 'bad-redirect'],
    [['/a', '/b'], 'bad-redirect'],
  ])('Location %j is a %s, whose body is not read', async ([location, cause]) => {
    const { outcome, body } = await fetchFrom({ ...redirect(location), body: RULES });
    expect(outcome).toMatchObject({ result: 'unavailable', cause, status: 302 });
    expect(body).toBeUndefined();
  });

  test('keeps the bytes of an unescaped Location, and a bare ?', async () => {
    const { site } = await fetchFrom(({ socket }) => {
      socket.end('HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /café?\r\n\r\n');
    });
    expect(site.requests[1].url).toBe('/caf%C3%A9?');
  });

  test('one that the hook refuses is unreachable, and is not followed', async () => {
    const beforeRedirect = vi.fn(async () => false);
    const { outcome, site } = await fetchFrom(redirect('/a'), { beforeRedirect });
    expect(outcome).toMatchObject({ result: 'unreachable', cause: 'redirect-refused' });
    expect(beforeRedirect.mock.calls).toEqual([[`${site.origin}/a`, `${site.origin}/robots.txt`]]);
    expect(site.requests).toHaveLength(1);
  });

  test('one deadline covers all hops, and the hook', async () => {
    const site = await startSite(({ url }, response) => {
      setTimeout(() => response.writeHead(302, { location: `${url}x` }).end(), 100);
    });
    expect((await fetchRobots(http, site.origin, { timeout: 350 })).outcome.cause).toBe('timeout');
    const options = { timeout: 100, beforeRedirect: () => new Promise(() => {}) };
    expect((await fetchFrom(redirect('/a'), options)).outcome.cause).toBe('timeout');
  });
});

test('credentials in a URL are neither sent nor reported', async () => {
  const routes = {};
  const site = await startSite(routes);
  const withPassword = site.origin.replace('//', '//user:secret@');
  routes['/robots.txt'] = redirect(`${withPassword}/moved`);
  const { outcome } = await fetchRobots(http, `${withPassword}/a?b#c`);
  expect(site.requests.map(({ url }) => url)).toEqual(['/robots.txt', '/moved']);
  expect(JSON.stringify([outcome, site.requests])).not.toMatch(/secret|authorization/);
});

test('validators go only to the address that issued them', async () => {
  const site = await startSite({ '/robots.txt': redirect('/real'), '/real': { status: 304 } });
  const validators = { url: `${site.origin}/real`, etag: '"1"', lastModified: 'then' };
  const fetched = await fetchRobots(http, site.origin, { validators });
  expect(fetched).toMatchObject({ notModified: true, outcome: { result: 'fetched', status: 304 } });
  expect(site.requests.map(({ headers }) => headers['if-none-match'])).toEqual([undefined, '"1"']);
  expect(site.requests[1].headers['if-modified-since']).toBe('then');
});
