import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import tls from 'node:tls';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { drip } from '../../../test/hostile-bodies.js';
import { redirect, startProxy, startSite } from '../../../test/servers.js';
import { createHttp, PrivateAddressError } from './http.ts';

const LIMITS = { timeout: 30_000, maxBytes: 1000 };

function open(options = {}) {
  const http = createHttp({ userAgent: 'FooBot', trustedHosts: ['127.0.0.1'], ...options });
  onTestFinished(() => http.close());
  const get = (url, more?) => http.get(url, { ...LIMITS, ...more });
  return { ...http, get, read: async (url, more?) => text((await get(url, more)).body) };
}
const eventually = (check) => vi.waitFor(check, 20_000);
const sent = ({ requests }, name) => requests.map(({ headers }) => headers[name]);

describe('get', () => {
  test('keeps repeated headers apart', async () => {
    const tags = ['googlebot: noindex', 'nofollow'];
    const site = await startSite({ '/': { headers: { 'X-Robots-Tag': tags } } });
    expect((await open().get(site.origin)).headers['x-robots-tag']).toEqual(tags);
  });

  test('a body may fill maxBytes after decompression, but not pass it', async () => {
    const body = gzipSync('a'.repeat(1000));
    const { origin } = await startSite({ '/': { headers: { 'content-encoding': 'gzip' }, body } });
    expect(await open().read(origin)).toHaveLength(1000);
    await expect(open().read(origin, { maxBytes: 999 })).rejects.toMatchObject({
      code: 'too-large',
    });
  });

  test('an abort during the body throws its reason', async () => {
    const controller = new AbortController();
    const { body } = await open().get((await startSite(drip())).origin, {
      signal: controller.signal,
    });
    const reading = text(body);
    controller.abort('enough');
    await expect(reading).rejects.toBe('enough');
  });

  test('credentials go to their own origin on any hop, and to no other', async () => {
    const routes = { '/end': 'done' };
    const home = await startSite(routes);
    const away = await startSite({ '/': redirect(`${home.origin}/end`) });
    routes['/'] = redirect(away.origin);
    const credentials = { origin: home.origin, headers: { 'X-Key': 'k' } };
    await open({ credentials }).read(home.origin, { headers: { Cookie: 'c' } });
    await open({ credentials }).fetch(away.origin);
    expect([sent(home, 'x-key'), sent(home, 'cookie')].flat()).toEqual(['k', 'k', 'c', 'c']);
    expect(JSON.stringify(away.requests)).not.toMatch(/x-key|cookie/);
  });

  test('credentials for https do not go to its http twin', async () => {
    const site = await startSite();
    const origin = site.origin.replace('http', 'https');
    await open({ credentials: { origin, headers: { 'X-Key': 'k' } } }).read(site.origin);
    expect(sent(site, 'x-key')).toEqual([undefined]);
  });

  test('mistakes of the caller are not blamed on the site, and show no password', async () => {
    expect(() => open({ userAgent: 'a\nb' })).toThrow(/User-Agent/);
    expect(() => open({ proxy: 'socks5://a:secret@localhost' })).toThrow(/^A proxy must [^@]*$/);
    await expect(open().get('ftp://a:secret@localhost')).rejects.toThrow(/^Only a valid[^@]*$/);
    const { origin } = await startSite();
    await expect(open().get(origin, { timeout: Number.NaN })).rejects.toThrow(RangeError);
  });
});

describe('fetch', () => {
  test('is one hop of a standard fetch', async () => {
    const site = await startSite({ '/': redirect('/echo'), '/echo': (from, to) => from.pipe(to) });
    const http = open();
    const moved = await http.fetch(site.origin);
    expect(moved).toBeInstanceOf(Response);
    expect([moved.status, moved.headers.get('location')]).toEqual([302, '/echo']);
    const init = { method: 'POST', body: 'hello', headers: { 'User-Agent': 'Own' } };
    expect(await (await http.fetch(`${site.origin}/echo`, init)).text()).toBe('hello');
    expect(sent(site, 'user-agent')).toEqual(['FooBot', 'Own']);
  });
});

describe('the address rule', () => {
  test.for(['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]'])(
    'refuses %s, with a proxy and without',
    async (host) => {
      const [site, proxy] = [await startSite(), await startProxy()];
      const url = `http://${host}:${site.port}/`;
      for (const options of [{}, { proxy: proxy.origin }]) {
        const http = open({ trustedHosts: [], ...options });
        await expect(http.get(url)).rejects.toThrow(/allowPrivateNetwork/);
        await expect(http.fetch(url)).rejects.toThrow(PrivateAddressError);
      }
      expect([...site.requests, ...proxy.requests]).toEqual([]);
    },
  );

  test('a trusted host cannot lead to another private one', async () => {
    const inner = await startSite();
    const site = await startSite({ '/': redirect(`http://localhost:${inner.port}/`) });
    await expect(open().get(site.origin)).rejects.toMatchObject({ code: 'redirect-refused' });
    expect(inner.requests).toEqual([]);
  });
});

describe('connections', () => {
  const idle = () => new Promise((resolve) => setTimeout(resolve, 20));

  test('are reused, and one that has gone stale is replaced', async () => {
    const seen = new Set();
    const site = await startSite(({ socket }, response) => {
      if (seen.has(socket)) return socket.destroy();
      seen.add(socket);
      response.end('ok');
    });
    const http = open();
    await http.read(site.origin);
    await idle();
    expect(await http.read(site.origin)).toBe('ok');
    expect(site.requests).toHaveLength(3);
  });

  test('few stay open, however many origins there are', async () => {
    const http = open();
    const keptAlive = {
      '/': { headers: { connection: 'keep-alive', 'keep-alive': 'timeout=500' } },
    };
    const sites = await Promise.all(Array.from({ length: 100 }, () => startSite(keptAlive)));
    for (const { server } of sites) server.keepAliveTimeout = 0;
    await Promise.all(sites.map(({ origin }) => http.read(origin)));
    await eventually(() => expect(sites.filter(({ sockets }) => sockets.size)).toHaveLength(64));
  });

  test('an idle one does not keep the process alive', async () => {
    const site = await startSite({ '/robots.txt': { headers: { 'keep-alive': 'timeout=500' } } });
    site.server.keepAliveTimeout = 0;
    const script = `import { createClient } from 'robotskit/client';
      const client = createClient({ userAgent: 'FooBot', allowPrivateNetwork: true });
      console.log(await client.isAllowed('${site.origin}/a'));`;
    const args = ['--input-type=module', '--eval', script];
    const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 50_000 });
    expect(stdout).toContain('true');
  });

  test('a deadline ends one that is still shaking hands', async () => {
    const site = await startSite();
    site.server.on('clientError', (_, socket) => socket.resume().on('end', () => socket.destroy()));
    const hanging = open().get(`https://127.0.0.1:${site.port}`, { timeout: 200 });
    await expect(hanging).rejects.toMatchObject({ code: 'timeout' });
    await eventually(() => expect(site.sockets.size).toBe(0));
  });

  test('closing ends requests without blaming the site', async () => {
    const http = open();
    const site = await startSite(() => http.close());
    await expect(http.get(site.origin)).rejects.toThrow('The client is closed.');
  });
});

describe('proxies and TLS', () => {
  const trustedHosts = ['Site.test'];

  function certificate(skip, { trusted = true } = {}) {
    const folder = mkdtempSync(join(tmpdir(), 'robotskit-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert
      -subj /CN=site.test -addext subjectAltName=DNS:site.test,IP:127.0.0.1`.split(/\s+/);
    skip(spawnSync('openssl', args, { cwd: folder }).status !== 0, 'needs openssl');
    const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));
    if (trusted) {
      const { connect } = tls;
      const spy = vi.spyOn(tls, 'connect').mockImplementation((to) => connect({ ...to, ca: cert }));
      onTestFinished(() => spy.mockRestore());
    }
    return { key, cert };
  }

  test.for([
    ['http', 'http'],
    ['http', 'https'],
    ['https', 'http'],
    ['https', 'https'],
  ])('an %s proxy carries %s, and alone sees its password', async ([outer, inner], { skip }) => {
    const keys = [outer, inner].includes('https') && certificate(skip);
    const site = await startSite({ '/a': 'ok' }, { tls: inner === 'https' && keys });
    const proxy = await startProxy({ credentials: 'me:p@ss', tls: outer === 'https' && keys });
    const http = open({ trustedHosts, proxy: () => proxy.origin.replace('//', '//me:p%40ss@') });
    const host = `site.test:${site.port}`;
    const url = `${inner}://${host}/a`;
    expect([await http.read(url), await (await http.fetch(url)).text()]).toEqual(['ok', 'ok']);
    expect(proxy.requests[0].url).toBe(inner === 'https' ? host : url);
    expect(sent(site, 'host')).toEqual([host, host]);
    expect(sent(site, 'proxy-authorization')).toEqual([undefined, undefined]);
  });

  test.for(['http', 'https'])("a proxy's 407 for %s is not the site's 4xx", async (scheme) => {
    const proxy = await startProxy({ credentials: 'me:right' });
    const http = open({ trustedHosts, proxy: proxy.origin.replace('//', '//me:wrong@') });
    const error = await http.get(`${scheme}://site.test:${proxy.port}/`).catch((thrown) => thrown);
    expect(error).toMatchObject({
      name: 'LocalError',
      message: expect.stringMatching(/proxy.*407/),
    });
    expect(error.message).not.toContain('wrong');
  });

  test('an untrusted certificate is a network failure', async ({ skip }) => {
    const site = await startSite({}, { tls: certificate(skip, { trusted: false }) });
    await expect(open().get(site.origin)).rejects.toThrow(/self.signed certificate/);
  });

  test('a tunnel checks the name on the certificate', async ({ skip }) => {
    const [site, proxy] = [await startSite({}, { tls: certificate(skip) }), await startProxy()];
    const http = open({ trustedHosts: ['other.test'], proxy: proxy.origin });
    await expect(http.get(`https://other.test:${site.port}/`)).rejects.toThrow(/altnames/);
  });
});
