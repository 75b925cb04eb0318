import { expect, test } from 'vitest';
import { redirect, startSite } from '../../test/servers.js';
import { createHttp } from '../client/http/http.ts';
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
    expect((await site.audit(options)).notChecked[0].message).toMatch(/noindex.*--owner/);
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

test('a huge delay is reported, and does not bind the owner', async () => {
  const site = await siteWith('Crawl-delay: 86400', { '/a': 'a' });
  const { notChecked } = await site.audit();
  expect(notChecked).toEqual([{ failed: true, message: expect.stringContaining('Crawl-delay') }]);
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
  const get = async (url, options) => {
    const { origin, pathname, href } = new URL(url);
    return { ...(await loopback.get(sites[origin].origin + pathname, options)), url: href };
  };
  const states = async () => {
    const { copies } = await runAudit({ get }, planOf('shop.test', OPTIONS));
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
  expect(report.notChecked).toEqual([
    { failed: true, message: expect.stringMatching(/^1 sitemap URL:/) },
  ]);
});
