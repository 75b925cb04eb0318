import { expect, onTestFinished, test, vi } from 'vitest';
import { expectSpaced, recordSends } from '../../test/clients.js';
import { redirect, startSite } from '../../test/servers.js';
import { createHttp } from '../client/http/http.ts';
import { BackOff } from '../client/pace/back-off.ts';
import { audit, runAudit } from './audit.ts';
import { twinsOf } from './copies.ts';
import { planOf } from './options.ts';
import { Sample } from './sample.ts';

const NOINDEX = '<meta name="robots" content="noindex">';
const OPTIONS = { allowPrivateNetwork: true, delay: 0, agents: ['Googlebot'] };

/** A site with these rules for `*`, whose sitemap lists the pages. */
async function siteWith(rules, pages = {}, others = {}) {
  const routes = { '/': 'home', ...pages, ...others };
  const site = await startSite(routes);
  const sitemap = `Sitemap: ${site.origin}/map.txt`;
  const body = `User-agent: *\n${rules}\n${sitemap}\n`;
  routes['/robots.txt'] ??= { body, headers: { 'content-type': 'text/plain' } };
  routes['/map.txt'] ??= ['/', ...Object.keys(pages)].map((path) => site.origin + path).join('\n');
  const paths = () => site.requests.map(({ url }) => url);
  return { ...site, routes, paths, audit: (more) => audit(site.origin, { ...OPTIONS, ...more }) };
}

const found = (report, id) => report.findings.find((finding) => finding.id === id);
const verdictAt = (report, path) => report.pages.find(({ url }) => url.endsWith(path)).verdicts[0];

/** A site whose robots.txt names this many sitemaps that answer 503, and then a sound one. */
async function siteWithBrokenSitemaps(count, others = {}) {
  // The real back-off would take a minute.
  const spy = vi.spyOn(BackOff.prototype, 'lengthen').mockReturnValue(0);
  onTestFinished(() => spy.mockRestore());
  const site = await siteWith('Disallow: /a', { '/a': 'a' }, others);
  const broken = Array.from({ length: count }, (_, i) => `/${i}.xml`);
  for (const path of broken) site.routes[path] = { status: 503 };
  const lines = broken.map((path) => `Sitemap: ${site.origin}${path}\n`).join('');
  site.routes['/robots.txt'].body = lines + site.routes['/robots.txt'].body;
  return site;
}

test('five 503s from one part of a site do not hide the errors in the rest', async () => {
  const report = await (await siteWithBrokenSitemaps(5)).audit();
  expect(found(report, 'sitemap-url-blocked').count).toBe(1);
  expect(report.pages).toMatchObject([{ source: 'home', status: 200 }]);
});

test('many broken sitemaps are given up, but the pages are still fetched', async () => {
  const site = await siteWithBrokenSitemaps(30);
  const report = await site.audit();
  expect(site.paths().filter((path) => path.endsWith('.xml'))).toHaveLength(10);
  expect(report.notChecked).toContainEqual(expect.objectContaining({ code: 'overloaded' }));
  expect(report.pages).toMatchObject([{ source: 'home', status: 200 }]);
});

test('a site whose home page answers 503 too is left alone', async () => {
  const site = await siteWithBrokenSitemaps(30, { '/': { status: 503 } });
  await site.audit();
  expect(site.paths().slice(5)).toEqual(['/4.xml', '/', '/']);
});

test('a site whose pages all redirect to a login has not been checked', async () => {
  const toLogin = (path) => redirect(`/login?next=${path}`);
  const site = await siteWith('', { '/a': toLogin('/a') }, { '/': toLogin('/'), '/login': 'in' });
  expect((await site.audit()).notChecked).toMatchObject([{ code: 'pages-diverted', failed: true }]);
  site.routes['/a'] = 'a';
  expect((await site.audit()).notChecked).toEqual([]);
});

test('the Crawl-delay is kept from the first request for the file on', async () => {
  const site = await siteWith('Crawl-delay: 0.3');
  await site.audit({ fetchAs: 'bingbot', pages: 0 });
  const [first, second] = site.requests;
  expect([first.url, second.url]).toEqual(['/robots.txt', '/robots.txt']);
  expect(second.at - first.at).toBeGreaterThan(290);
});

test('a sound site has no error or warning, though a rule is unused', async () => {
  const report = await (await siteWith('Disallow: /search/', { '/blog/a': 'a' })).audit();
  expect(report.findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
  expect(found(report, 'rule-unused').examples[0].rule.pattern).toBe('/search/');
  expect(report.notChecked).toEqual([]);
  expect(verdictAt(report, '/blog/a')).toMatchObject({ canFetch: true, canIndex: 'yes' });
});

test('blocked sitemap URLs are counted by section, and neighbours are told apart', async () => {
  const site = await siteWith('Disallow: /cart', { '/cart/1': '', '/cartridges/ink': '' });
  const report = await site.audit();
  expect(report.findings[0]).toMatchObject({
    id: 'sitemap-url-blocked',
    severity: 'error',
    count: 2,
  });
  expect(found(report, 'rule-catches-neighbours').examples).toEqual([
    { url: `${site.origin}/cartridges/ink`, rule: { type: 'disallow', pattern: '/cart', line: 2 } },
  ]);
  expect(report.totals).toEqual({ urls: 3, open: [1], blocked: [2] });
  expect(report.sections).toContainEqual({ name: '/cart/', urls: 1, open: [0], blocked: [1] });
  expect(report.rules).toMatchObject([{ line: 2, urls: 2 }]);
});

test('shutting out an AI crawler is an error only if that crawler was named', async () => {
  const site = await siteWith('Disallow:\n\nUser-agent: GPTBot\nDisallow: /');
  const severityFor = async (agents) =>
    found(await site.audit({ agents }), 'sitemap-url-blocked').severity;
  expect(await severityFor(undefined)).toBe('info');
  expect(await severityFor(['GPTBot'])).toBe('error');
});

test('a noindex behind a Disallow is looked for only by the owner', async () => {
  const site = await siteWith('Disallow: /old/', { '/old/a': NOINDEX, '/go': redirect('/old/b') });
  const draft = { name: 'draft', content: '' };
  for (const options of [{ urls: ['/old/a'] }, { draft }, { fetchAs: 'Googlebot' }]) {
    expect((await site.audit(options)).notChecked[0]).toMatchObject({
      code: 'closed-by-rule',
      values: { what: 'hidden-noindex', count: 1 },
      message: expect.stringMatching(/noindex.*does not allow robotskit there\.$/),
    });
  }
  expect(site.paths().filter((path) => path.startsWith('/old/'))).toEqual([]);
  const report = await site.audit({ owner: true });
  expect(found(report, 'noindex-blocked').examples[0].url).toBe(`${site.origin}/old/a`);
  expect(found(report, 'redirect-blocked').examples[0].url).toBe(`${site.origin}/go`);
  expect(verdictAt(report, '/old/a')).toMatchObject({ canFetch: false, canIndex: 'url-only' });
});

test('another origin is judged by its own file, obeyed by the owner, and sent no secret', async () => {
  const other = await startSite({ '/robots.txt': 'User-agent: *\nDisallow: /x' });
  const page = `<link rel=canonical href="${other.origin}/x1"><script src="${other.origin}/x.js"></script>
    <script src="${other.origin}/js/open.js"></script><script src="/js/app.js"></script><img src="/js/a.png">`;
  const site = await siteWith('Disallow: /js/', {
    '/a': page,
    '/b': redirect(`${other.origin}/x2`),
  });
  const report = await site.audit({ owner: true, headers: { 'x-key': 'secret' } });
  expect(other.requests.map(({ url, headers }) => [url, headers['x-key']])).toEqual([
    ['/robots.txt', undefined],
  ]);
  expect(report.findings.filter(({ id }) => id === 'asset-blocked')).toMatchObject([
    { severity: 'error', examples: [{ url: `${site.origin}/js/app.js` }] },
    { severity: 'warning', examples: [{ file: `${other.origin}/robots.txt` }] },
  ]);
  for (const id of ['canonical-blocked', 'redirect-blocked', 'image-blocked']) {
    expect(found(report, id).count).toBe(1);
  }
});

test('the site’s own headers go with every request to it, Host included', async () => {
  const site = await siteWith('', { '/a': redirect('/') });
  await site.audit({ headers: { host: 'staging.test' }, fetchAs: 'Googlebot' });
  expect(new Set(site.requests.map(({ headers }) => headers.host))).toEqual(
    new Set(['staging.test']),
  );
  expect(site.paths()).toContain('/a');
});

test('every asset is judged, in the encoding of its page', async () => {
  const open = Array.from({ length: 1500 }, (_, n) => `<img src=/${n}.png>`).join('');
  const body = Buffer.from(`${open}<picture><source srcset="/caf\xe9/a.avif 2x">`, 'latin1');
  const headers = { 'content-type': 'text/html; charset=windows-1252' };
  const site = await siteWith('Disallow: /café/', { '/a': { headers, body } });
  const report = await site.audit();
  expect(found(report, 'image-blocked').examples).toMatchObject([
    { url: `${site.origin}/caf%C3%A9/a.avif` },
  ]);
  expect(report.notChecked).toEqual([]);
});

test('nothing is said of indexing for a crawler that has no index', async () => {
  const site = await siteWith('Disallow: /old', { '/old': NOINDEX, '/new': NOINDEX });
  const indexers = ['Googlebot', 'OAI-SearchBot', 'UnknownBot'];
  const report = await site.audit({ owner: true, agents: ['GPTBot', ...indexers] });
  const { verdicts } = report.pages.find(({ url }) => url.endsWith('/old'));
  expect(verdicts.slice(1).map(({ canIndex }) => canIndex)).toEqual(Array(3).fill('url-only'));
  expect(['/old', '/new'].map((path) => verdictAt(report, path))).toMatchObject([
    { canIndex: 'not-applicable', why: 'Blocked by robots.txt (line 2: Disallow: /old).' },
    { canIndex: 'not-applicable', why: 'It is allowed.' },
  ]);
  for (const id of ['noindex-blocked', 'page-noindex']) {
    expect(found(report, id).agents).toEqual(indexers);
  }
});

test('repeated X-Robots-Tag headers stay apart', async () => {
  const headers = { 'x-robots-tag': ['bingbot: nofollow', 'noindex'] };
  const report = await (await siteWith('', { '/a': { headers } })).audit();
  expect(verdictAt(report, '/a')).toMatchObject({ canFetch: true, canIndex: 'no' });
  expect(found(report, 'page-noindex').count).toBe(1);
});

test('a draft is judged in place of the live file', async () => {
  const site = await siteWith('Disallow:', { '/blog/a': 'a' });
  const report = await site.audit({
    draft: { name: 'new', content: 'User-agent: *\nDisallow: /blog/' },
  });
  expect(report).toMatchObject({ draft: 'new', totals: { blocked: [1] } });
  expect(found(report, 'draft-changes').examples[0].detail).toContain('/blog/ is blocked');
  expect(site.paths()).toContain('/blog/a');
});

test('fetchAs shows another file and an error', async () => {
  const toBing = (special, usual) => (request, response) => {
    const [status, body] = /bingbot/.test(request.headers['user-agent']) ? special : usual;
    response.writeHead(status).end(body);
  };
  const file = toBing([200, 'User-agent: *\nDisallow: /'], [200, 'Sitemap: /map.txt']);
  const site = await siteWith('', { '/a': toBing([403], [200]) }, { '/robots.txt': file });
  const report = await site.audit({ fetchAs: 'Bingbot' });
  expect(found(report, 'file-varies').severity).toBe('error');
  expect(found(report, 'response-varies').examples[0].detail).toContain('403');
  const { verdicts } = report.pages.find(({ url }) => url.endsWith('/a'));
  expect(verdicts.map(({ canIndex }) => canIndex)).toEqual(['yes', 'no']);
});

test('Crawl-delay and Retry-After are kept', async () => {
  let tries = 0;
  const busy = (_, response) =>
    response.writeHead(tries++ ? 200 : 429, { 'retry-after': '0.3' }).end();
  const site = await siteWith('Crawl-delay: 0.1', { '/a': busy });
  expect(verdictAt(await site.audit(), '/a').canIndex).toBe('yes');
  const [, map, home, first, second] = site.requests.map(({ at }) => at);
  expect(Math.min(home - map, first - home)).toBeGreaterThan(90);
  expect(second - first).toBeGreaterThan(290);
});

/** A site whose pages each take `latencyOf(n)` milliseconds, with the most that were ever under way. */
async function slowSite(rules, count, latencyOf) {
  const load = { now: 0, most: 0 };
  const pageOf = (n) => (_, response) => {
    load.most = Math.max(load.most, ++load.now);
    setTimeout(() => {
      load.now--;
      response.writeHead(n % 5 === 0 ? 404 : 200).end(`${NOINDEX}<img src=/no/${n % 3}.png>`);
    }, latencyOf(n));
  };
  const pages = Array.from({ length: count }, (_, n) => [`/${n}`, pageOf(n)]);
  return { ...(await siteWith(`Disallow: /no/\n${rules}`, Object.fromEntries(pages))), load };
}

test('four pages are fetched at once, and the report does not depend on which comes first', async () => {
  let latencyOf = (n) => 100 + 15 * n;
  const site = await slowSite('', 10, (n) => latencyOf(n));
  const auditOnce = async () => {
    const cases = [];
    const report = await site.audit({ onCases: (batch) => void cases.push(...batch) });
    return { ...report, date: '', cases };
  };
  const first = await auditOnce();
  latencyOf = (n) => 250 - 15 * n;
  expect(await auditOnce()).toEqual(first);
  expect([first.pages.length, found(first, 'image-blocked').count]).toEqual([11, 3]);
  expect(site.load.most).toBe(4);
});

test.each([
  ['the delay', '', { delay: 150 }],
  ['a Crawl-delay with a unit', 'Crawl-delay: 0.15s', {}],
])('requests to a slow site overlap, but keep %s', async (_, rules, options) => {
  const site = await slowSite(rules, 4, () => 500);
  const sends = recordSends();
  await site.audit(options);
  expect(site.load.most).toBeGreaterThan(1);
  expectSpaced(sends, 6, 150);
});

test('a site that stays overloaded is given a pause, and is then left alone', async () => {
  const pages = Array.from({ length: 20 }, (_, n) => [`/${n}`, { status: 503 }]);
  const site = await siteWith('', Object.fromEntries(pages), { '/': { status: 503 } });
  const { notChecked } = await site.audit();
  expect(notChecked).toContainEqual(expect.objectContaining({ code: 'overloaded', failed: true }));
  const times = site.requests.slice(2).map(({ at }) => at);
  expect(times.length).toBeLessThan(9);
  expect(times[4] - times[0]).toBeGreaterThan(450);
});

test('a file is fetched once, however soon it says that it expires', async () => {
  const file = { body: 'Sitemap: /map.txt', headers: { 'cache-control': 'max-age=1' } };
  const site = await siteWith('', { '/a': 'a', '/b': 'b' }, { '/robots.txt': file });
  await site.audit({ delay: 400 });
  expect(site.paths().filter((path) => path === '/robots.txt')).toHaveLength(1);
  expect(site.requests[1].at - site.requests[0].at).toBeGreaterThan(390);
});

test('each way in which a page can fail is named', async () => {
  const site = await siteWith('', {
    '/cut': (request) => request.socket.destroy(),
    '/mail': redirect('mailto:a@example.com'),
    '/silent': () => {},
    '/stalled': (_, response) => response.write('<p>'),
  });
  const { pages } = await site.audit({ timeout: 1000 });
  const problems = pages.map(({ url, problem }) => [new URL(url).pathname, problem]);
  expect(Object.fromEntries(problems)).toEqual({
    '/cut': 'closed the connection before its answer was complete',
    '/mail': 'answered 302 with no usable Location',
    '/silent': 'did not answer within 1 s',
    '/stalled': 'did not finish answering within 1 s',
  });
});

test('a huge delay is reported, and does not bind the owner', async () => {
  const site = await siteWith('Crawl-delay: 86400', { '/a': 'a' });
  const { notChecked } = await site.audit();
  expect(notChecked).toMatchObject([
    { failed: true, code: 'long-wait', message: expect.stringContaining('Crawl-delay') },
  ]);
  expect((await site.audit({ owner: true })).notChecked).toEqual([]);
});

test('nothing else is fetched while the file is unreachable', async () => {
  const site = await siteWith('', {}, { '/robots.txt': { status: 503 } });
  expect(found(await site.audit(), 'file-unreachable').severity).toBe('error');
  expect(site.paths()).toEqual(['/robots.txt']);
});

test('a broken sitemap and a redirect loop are reported, and the rest goes on', async () => {
  const site = await siteWith('Sitemap: /gone.xml', { '/a': redirect('/b'), '/b': redirect('/a') });
  const report = await site.audit();
  expect(found(report, 'sitemap-problem').examples[0].detail).toContain('404');
  expect(found(report, 'page-error').count).toBe(2);
});

test('the library refuses a private address by default', async () => {
  const site = await siteWith('');
  await expect(audit(site.origin)).rejects.toThrow('allowPrivateNetwork');
  expect(site.requests).toEqual([]);
});

test('twins are compared by what they mean', async () => {
  const rules = 'User-agent: *\nDisallow: /a/\n';
  const sites = {
    'https://shop.test': await startSite({ '/robots.txt': rules }),
    'http://shop.test': await startSite({ '/robots.txt': `# old\n${rules}Disallow: /a/b` }),
    'https://www.shop.test': await startSite({ '/robots.txt': 'User-agent: *\nDisallow: /' }),
    'http://www.shop.test': await startSite(),
  };
  const loopback = createHttp({ userAgent: 'robotskit', allowPrivateNetwork: true });
  const onLoopback = (url) => sites[new URL(url).origin].origin + new URL(url).pathname;
  const http = {
    async get(url, options) {
      const inTurn = options.inTurn && ((_, send) => options.inTurn(new URL(url), send));
      return { ...(await loopback.get(onLoopback(url), { ...options, inTurn })), url };
    },
    close() {},
  };
  const states = async () => {
    const { copies } = await runAudit(http, planOf('shop.test', OPTIONS));
    return copies.map(({ state }) => state);
  };
  expect(await states()).toEqual(['main', 'same', 'different', 'absent']);
  sites['http://www.shop.test'] = await startSite({ '/': 'pages, and no file' });
  expect((await states())[3]).toBe('different');
  await loopback.close();
});

test.each([
  'http://127.0.0.1',
  'http://[::1]',
  'http://localhost',
  'http://a.localhost',
  'https://a.test:8443',
])('%s has no twins', (origin) => expect(twinsOf(origin)).toEqual([]));

test('the sample is spread over sections, whatever the order of the URLs', () => {
  const urls = [...Array.from({ length: 500 }, (_, i) => `/big/${i}`), '/small/1'];
  const drawFrom = (list) => {
    const sample = new Sample(5);
    for (const url of list) sample.offer(url, url.split('/')[1]);
    return sample.draw();
  };
  expect(drawFrom(urls)).toHaveLength(5);
  expect(drawFrom(urls)).toContain('/small/1');
  expect(drawFrom(urls.toReversed())).toEqual(drawFrom(urls));
});

test('URLs of a site that does not answer are left unjudged, not called blocked', async () => {
  const silent = await startSite((request) => request.destroy());
  const report = await (await siteWith('', {}, { '/map.txt': `${silent.origin}/a` })).audit();
  expect(found(report, 'sitemap-url-blocked')).toBeUndefined();
  expect(report.notChecked).toMatchObject([
    { failed: true, code: 'no-answer', message: expect.stringMatching(/^1 sitemap URL:/) },
  ]);
});
