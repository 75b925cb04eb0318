import { describe, expect, test } from 'vitest';
import { robotskit } from '../../../test/cli.js';
import { redirect, startProxy, startSite } from '../../../test/servers.js';

const CLOSED = { '/robots.txt': 'User-agent: *\nDisallow: /admin/\nSitemap: /map.xml' };

async function check(args, options = {}) {
  const result = await robotskit(['check', '--format', 'json', ...args], options);
  return { ...result, rows: result.stdout ? JSON.parse(result.stdout) : undefined };
}

const verdictsOf = (rows) => Object.fromEntries(rows.map((row) => [row.agent, row.allowed]));
const agents = (...names) => names.flatMap((name) => ['--agent', name]);

describe('live files', () => {
  test("each URL is judged by its own site's file, fetched once", async () => {
    const [a, b] = [await startSite(CLOSED), await startSite()];
    const urls = [`${a.origin}/admin/`, `${b.origin}/admin/`, `${a.origin}/x`];
    const { rows, code } = await check([...urls, ...agents('Googlebot')]);
    expect(rows).toMatchObject([
      { allowed: false, reason: 'rule', fetch: { status: 200 } },
      { allowed: true, reason: 'unavailable', fetch: { status: 404 } },
      { allowed: true, reason: 'no-rule' },
    ]);
    expect(a.requests.map(({ url }) => url)).toEqual(['/robots.txt']);
    expect(code).toBe(1);
  });

  test('--robots takes a site, and --site lends its file to another', async () => {
    const { port } = await startSite(CLOSED);
    const args = ['/admin/', 'https://example.com/admin/', '-r', `127.0.0.1:${port}`, '-a', 'a'];
    expect((await check(args)).rows.map((row) => row.allowed)).toEqual([false, null]);
    const lent = await check([...args, '--site', 'example.com']);
    expect(lent.rows.map((row) => row.allowed)).toEqual([false, false]);
  });

  test('a site alone is summarised', async () => {
    const { port, origin } = await startSite(CLOSED);
    const { stdout, code } = await robotskit(['check', `127.0.0.1:${port}`]);
    expect(stdout).toContain('Partly limited');
    expect(stdout).toContain(`${origin}/map.xml`);
    expect(code).toBe(0);
  });

  test('a bare path needs a site', async () => {
    const { stderr, code } = await check(['/admin/']);
    expect(stderr).toContain('--site');
    expect(code).toBe(2);
  });
});

describe('a file that cannot be read', () => {
  const everyone = agents('Googlebot', 'YandexBot', 'Amazonbot', 'FooBot');

  test.for([
    [503, { Googlebot: false, YandexBot: true, Amazonbot: true, FooBot: false }],
    [429, { Googlebot: false, YandexBot: true, Amazonbot: true, FooBot: false }],
    [403, { Googlebot: true, YandexBot: true, Amazonbot: true, FooBot: true }],
  ])('%i: each crawler does its own thing', async ([status, verdicts]) => {
    const { origin } = await startSite({
      '/robots.txt': { status, body: 'User-agent: *\nAllow: /' },
    });
    const { rows, stderr } = await check([`${origin}/a`, ...everyone]);
    expect(verdictsOf(rows)).toEqual(verdicts);
    expect(stderr).toContain(`answered ${status}`);
  });

  test('the summary says what each does', async () => {
    const { origin } = await startSite({ '/robots.txt': { status: 500 } });
    const { stdout } = await robotskit(['check', origin]);
    expect(stdout).toMatch(/Shut out\n {2}Googlebot.*\n.*12 hours[\s\S]*Free\n[\s\S]*YandexBot/);
  });

  test('a dead site and a silent one cost only their own rows', async () => {
    const [live, dead, silent] = [
      await startSite(CLOSED),
      await startSite(),
      await startSite(() => {}),
    ];
    await dead.close();
    const input = [silent, dead, live].map(({ origin }) => `${origin}/a\n`).join('');
    const args = ['-u', '-', '-a', 'a', '--timeout', '1.5', '--allow-private-network'];
    const { rows, code } = await check(args, { input });
    expect(rows.map(({ allowed, fetch }) => [allowed, fetch.cause])).toEqual([
      [false, 'timeout'],
      [false, 'network'],
      [true, 'status'],
    ]);
    expect(code).toBe(2);
  });
});

test('--concurrency bounds the requests under way', async () => {
  const waiting = [];
  let most = 0;
  // No answer goes out until two requests wait. The pause gives a third the time to show itself.
  const slowly = (_, response) => {
    most = Math.max(most, waiting.push(response));
    if (waiting.length !== 2) return;
    setTimeout(() => {
      for (const each of waiting.splice(0)) each.end();
    }, 100);
  };
  const sites = await Promise.all(Array.from({ length: 8 }, () => startSite(slowly)));
  await check([...sites.map(({ origin }) => `${origin}/a`), '-a', 'a', '--concurrency', '2']);
  expect(most).toBe(2);
});

describe('private addresses', () => {
  test('a list leads to one only on a host that was typed', async () => {
    const site = await startSite(CLOSED);
    const input = `${site.origin}/admin/\n`;
    const refused = await check(['-u', '-', '-a', 'a'], { input });
    expect(refused.rows).toMatchObject([{ allowed: null, reason: 'private-address' }]);
    expect([site.requests.length, refused.code]).toEqual([0, 2]);
    const typed = await check(['-u', '-', '-a', 'a', '--site', site.origin], { input });
    expect(typed.rows).toMatchObject([{ allowed: false }]);
  });

  test('nor does a redirect, and that is no verdict', async () => {
    const inner = await startSite(CLOSED);
    const outer = await startSite({
      '/robots.txt': redirect(`http://localhost:${inner.port}/robots.txt`),
    });
    const { rows, code } = await check([`${outer.origin}/a`, '-a', 'a']);
    expect([rows[0].allowed, inner.requests.length, code]).toEqual([null, 0, 2]);
  });
});

describe('credentials', () => {
  test('go to the typed origin and to no other', async () => {
    const other = await startSite(CLOSED);
    const staging = await startSite({ '/robots.txt': redirect(`${other.origin}/robots.txt`) });
    await check([`${staging.origin}/a`, '--user', 'me:pw', '-H', 'X-Key: k']);
    expect(staging.requests[0].headers).toMatchObject({
      authorization: `Basic ${btoa('me:pw')}`,
      'x-key': 'k',
    });
    expect(JSON.stringify(other.requests[0].headers)).not.toMatch(/authorization|x-key/);
  });

  test('in a URL are used, and never printed', async () => {
    const site = await startSite({ '/robots.txt': { status: 401 } });
    const { stdout, stderr } = await check([`http://me:s%40cret@127.0.0.1:${site.port}/a`]);
    expect(site.requests[0].headers.authorization).toBe(`Basic ${btoa('me:s@cret')}`);
    expect(stdout + stderr).not.toContain('cret');
  });

  test('with no single origin are a usage error', async () => {
    const [a, b] = [await startSite(), await startSite()];
    for (const urls of [
      [`${a.origin}/a`, `${b.origin}/a`],
      ['-u', '-'],
    ]) {
      const { stderr, code } = await check([...urls, '--user', 'me:pw'], {
        input: `${a.origin}/a`,
      });
      expect(stderr).toContain('one site only');
      expect(code).toBe(2);
    }
    expect([...a.requests, ...b.requests]).toEqual([]);
  });
});

test('the proxy comes from the usual variables', async () => {
  const [site, proxy] = [await startSite(CLOSED), await startProxy()];
  const env = { HTTP_PROXY: proxy.origin };
  expect((await check([`${site.origin}/admin/`, '-a', 'a'], { env })).code).toBe(1);
  await check([`${site.origin}/admin/`], { env: { ...env, NO_PROXY: '127.0.0.1' } });
  expect([proxy.requests.length, site.requests.length]).toEqual([1, 2]);
});

test('a bad proxy is one message, however long the list', async () => {
  const [first, last] = [await startSite(), await startSite()];
  const input = `${`${first.origin}/a\n`.repeat(9000)}${last.origin}/a`;
  const env = { http_proxy: first.origin.replace('http', 'socks5') };
  const args = ['--urls', '-', '--allow-private-network'];
  const { stderr, code } = await check(args, { input, env });
  expect(stderr).toMatch(/^robotskit: A proxy must be .*\n$/);
  expect(code).toBe(2);
});
