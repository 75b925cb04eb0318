import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { expectSpaced, openClient, pathsOf, recordSends, siteWith } from '../../test/clients.js';
import { redirect, startSite } from '../../test/servers.js';
import { drain, sitemapIndex, urlset } from '../../test/sitemaps.js';
import { walkSitemaps } from '../urls/sitemap/index.ts';
import { BlockedError, PrivateAddressError } from './index.ts';

const [A, B, C] = ['a', 'b', 'c'].map((page) => `https://example.com/${page}`);
const indexOf =
  (...paths) =>
  (request, response) =>
    response.end(sitemapIndex(paths.map((path) => `http://${request.headers.host}${path}`)));
const stall = (_, response) => response.write(`<urlset><url><loc>${A}</loc></url>`);

describe.each([
  ['walkSitemaps', (url, options) => walkSitemaps([url], { fetch, ...options })],
  ['client.sitemap', (url, options) => openClient().sitemap(url, options)],
])('%s', { timeout: 30_000 }, (_, open) => {
  async function walk(routes, options) {
    const site = await startSite(routes);
    const result = await drain((more) => open(`${site.origin}/i`, { ...options, ...more }));
    return { ...result, ...site, paths: pathsOf(site).filter((path) => path !== '/robots.txt') };
  }

  test('decides the format from the first bytes, not the name or headers', async () => {
    const read = [];
    const { entries, codes, origin } = await walk(
      {
        '/i': indexOf('/a.php', '/b.gz', '/c.gz'),
        '/a.php': gzipSync(urlset([A])),
        '/b.gz': `\uFEFF\n${urlset([B])}`,
        '/c.gz': { headers: { 'content-encoding': 'gzip' }, body: gzipSync(C) },
      },
      { onSitemap: ({ format, entries }) => read.push(`${format} ${entries}`) },
    );
    expect(entries.map(({ url, sitemap }) => [url, sitemap])).toEqual([
      [A, `${origin}/a.php`],
      [B, `${origin}/b.gz`],
      [C, `${origin}/c.gz`],
    ]);
    expect([codes, read]).toEqual([[], ['index 3', 'urlset 1', 'urlset 1', 'text 1']]);
  });

  test('reports each broken child and reads its siblings', async () => {
    const { urls, codes, problems, origin } = await walk({
      '/i': indexOf('/gzip', '/missing', '/page', '/reset', '/a'),
      '/gzip': gzipSync(urlset([B])).fill(255, 10),
      '/page': '<html>',
      '/reset': (request) => request.socket.destroy(),
      '/a': urlset([A]),
    });
    expect([urls, codes]).toEqual([[A], ['broken-gzip', 'http-status', 'html', 'fetch-failed']]);
    expect(problems[1]).toMatchObject({ sitemap: `${origin}/missing`, status: 404 });
  });

  test('reads each once when an index lists itself or a child redirects to its parent', async () => {
    const routes = { '/i': indexOf('/i', '/up', '/old', '/a', '/a#x'), '/a': urlset([A]) };
    expect(await walk({ ...routes, '/up': redirect('/i'), '/old': redirect('/a') })).toMatchObject({
      urls: [A],
      codes: ['loop', 'loop'],
      paths: ['/i', '/up', '/i', '/old', '/a'],
    });
  });

  test('reports the limits on depth and on sitemaps', async () => {
    const routes = { '/i': indexOf('/j', '/a'), '/j': indexOf('/b'), '/a': A, '/b': B };
    expect(await walk(routes)).toMatchObject({ urls: [A, B], codes: [] });
    expect(await walk(routes, { maxDepth: 1 })).toMatchObject({ urls: [A], codes: ['too-deep'] });
    expect(await walk(routes, { maxSitemaps: 3 })).toMatchObject({
      urls: [A],
      codes: ['too-many-sitemaps'],
    });
  });

  test('gives up on indexes that list ever more indexes', async () => {
    const endless = (request, response) => {
      const base = `http://${request.headers.host}/i${request.url.slice(2) || '?'}`;
      response.end(sitemapIndex(Array.from({ length: 50_000 }, (_, i) => `${base}-${i}`)));
    };
    const site = await startSite(endless);
    const { codes } = await drain((more) => open(`${site.origin}/i`, more));
    expect(codes).toEqual(['too-many-sitemaps', 'too-many-sitemaps']);
    expect(pathsOf(site).length).toBeLessThan(20);
  });

  test('keeps what came before a deadline, and goes on', async () => {
    const routes = { '/i': indexOf('/slow', '/b'), '/slow': stall, '/b': B };
    expect(await walk(routes, { timeout: 1500 })).toMatchObject({
      urls: [A, B],
      codes: ['timeout'],
    });
  });

  test.each([
    ['nothing', ''],
    ['half a byte order mark', Uint8Array.of(0xef, 0xbb)],
    ['half a scheme', 'htt'],
    ['a notice', 'Please wait...'],
    ['half a gzip header', Uint8Array.of(0x1f)],
    ['gzip', gzipSync(urlset([A])).subarray(0, 20)],
  ])('names the timeout when only %s came before it', async (_, start) => {
    const drip = (_, response) => response.write(start);
    expect((await walk({ '/i': drip }, { timeout: 300 })).codes).toEqual(['timeout']);
  });

  test('follows an index that calls its children url', async () => {
    const index = ({ headers }, response) =>
      response.end(`<sitemapindex><url><loc>http://${headers.host}/a</loc></url></sitemapindex>`);
    expect(await walk({ '/i': index, '/a': A })).toMatchObject({ urls: [A], codes: [] });
  });

  test("resolves an Atom link against the feed's address after redirects", async () => {
    const feed = '<feed><entry><link href="post"/></entry></feed>';
    const { urls, origin } = await walk({ '/i': redirect('/blog/feed'), '/blog/feed': feed });
    expect(urls).toEqual([`${origin}/blog/post`]);
  });

  test('ends an endless body', async () => {
    const filler = Buffer.alloc(2 ** 20, `${' '.repeat(9999)}\n`);
    const endless = (_, response) => {
      response.on('drain', () => response.write(filler)).write(`${A}\n${filler}`);
    };
    expect(await walk({ '/i': endless })).toMatchObject({ urls: [A], codes: ['too-large'] });
  });

  test("throws a signal's reason", async () => {
    const stop = new AbortController();
    const routes = { '/i': () => stop.abort(new Error('enough')) };
    await expect(walk(routes, { signal: stop.signal })).rejects.toThrow('enough');
  });
});

describe("a site's sitemaps", { timeout: 30_000 }, () => {
  const read = (site, options, client = openClient()) =>
    drain((more) => client.sitemap(site.origin, { ...options, ...more }));

  test('come from before, inside and after groups, with case kept and paths resolved', async () => {
    const robots =
      'SITEMAP: /Maps/A.xml\nUser-agent: other\nsitemap: /b\nDisallow: /\n\nSitemap: /c';
    const site = await startSite({ '/robots.txt': robots, '/Maps/A.xml': A, '/b': B, '/c': C });
    expect(await read(site)).toMatchObject({ urls: [A, B, C], codes: [] });
  });

  test('are /sitemap.xml if robots.txt names none', async () => {
    expect((await read(await startSite({ '/sitemap.xml': urlset([A]) }))).urls).toEqual([A]);
  });

  test('in Content-Encoding gzip may have a comment after them, but may not be cut short', async () => {
    const headers = { 'content-encoding': 'gzip' };
    const site = await siteWith('Sitemap: /whole\nSitemap: /cut', {
      '/whole': { headers, body: Buffer.concat([gzipSync(A), Buffer.from('<!-- cached -->')]) },
      '/cut': { headers, body: gzipSync(`${B}\n${C}/long`, { level: 0 }).subarray(0, -11) },
    });
    const { urls, codes } = await read(site);
    expect([urls[0], urls.some((url) => url.startsWith(C))]).toEqual([A, false]);
    expect(codes).toEqual(['fetch-failed']);
  });

  test('stop at a robots.txt that names itself', async () => {
    const site = await siteWith('Sitemap: /robots.txt');
    expect([(await read(site)).codes, pathsOf(site)]).toEqual([['robots-txt'], ['/robots.txt']]);
  });

  test('are fetched only if allowed, and waits for a turn or the caller cost no time', async () => {
    const lines = 'Disallow: /no\nCrawl-delay: 1.5\nSitemap: /no\nSitemap: /a\nSitemap: /b';
    const site = await siteWith(lines, { '/a': A, '/b': B });
    const sends = recordSends();
    const { urls, problems } = await read(site, { timeout: 1200 });
    expect([urls, problems.map(({ cause }) => cause)]).toEqual([
      [A, B],
      [expect.any(BlockedError)],
    ]);
    expectSpaced(sends, 2, 1500);

    const large = await startSite({ '/sitemap.xml': urlset(Array(20_000).fill(A)) });
    let count = 0;
    for await (const batch of openClient().sitemap(large.origin, { timeout: 1200 }).batches()) {
      if (count === 0) await sleep(1500);
      count += batch.length;
    }
    expect(count).toBe(20_000);
  });

  test('are not fetched from a private address by default', async () => {
    const site = await startSite();
    const client = openClient({ allowPrivateNetwork: false });
    await expect(read(site, {}, client)).rejects.toThrow(PrivateAddressError);
    expect(site.requests).toEqual([]);
  });
});
