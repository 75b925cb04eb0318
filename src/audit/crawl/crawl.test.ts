import { expect, test } from 'vitest';
import { redirect, startSite } from '../../../test/servers.js';
import { audit } from '../audit.ts';

const NOINDEX = '<meta name="robots" content="noindex">';
const OPTIONS = { allowPrivateNetwork: true, delay: 0, agents: ['Googlebot'] };
const linksTo = (...paths) => paths.map((path) => `<a href="${path}">link</a>`).join('');
const range = (length, item) => Array.from({ length }, (_, i) => item(i + 1));
const draftOf = (rules) => ({ name: 'draft', content: `User-agent: *\n${rules}` });
const found = ({ findings }, id) => findings.filter((finding) => finding.id === id);

async function siteWith(rules, pages, listed = ['/']) {
  const routes = { ...pages };
  const site = await startSite(routes);
  const body = `User-agent: *\n${rules}\nSitemap: ${site.origin}/map.txt\n`;
  routes['/robots.txt'] = { body, headers: { 'content-type': 'text/plain' } };
  routes['/map.txt'] = listed.map((path) => site.origin + path).join('\n');
  return {
    ...site,
    pagesAsked: () => site.requests.slice(2).map(({ url }) => url),
    audit: (more) => audit(site.origin, { ...OPTIONS, ...more }),
  };
}

test('a link that is blocked today is info, with the pages that link to it, and is not fetched', async () => {
  const other = await startSite({});
  const menu = linksTo('/a#top', '/b', '/c', '/cart', `${other.origin}/cart`, '/photo.jpg');
  const site = await siteWith('Disallow: /cart', { '/': menu, '/a': menu, '/b': menu, '/c': menu });
  const report = await site.audit({ crawl: 100 });
  const linkedFrom = ['/', '/a', '/b'].map((path) => site.origin + path);
  expect(report.findings).toMatchObject([
    { id: 'link-blocked', severity: 'info', count: 1, examples: [{ linkCount: 4, linkedFrom }] },
  ]);
  expect(report.crawl).toMatchObject({ pages: 4, stopped: 'done', left: 0, closed: 1 });
  expect([site.pagesAsked().sort(), other.requests]).toEqual([['/', '/a', '/b', '/c'], []]);
});

test('a draft that blocks what pages use gets a finding for each use, and no rule is unused', async () => {
  const body = `<link rel=modulepreload href=/js/a.js><link rel=icon href=/icons/a.png>${linksTo('/guides/a', '/guides/hidden')}`;
  const headers = { link: '</de/>; rel=alternate; hreflang=de' };
  const pages = {
    '/': { body, headers },
    '/de/': 'de',
    '/guides/a': 'a',
    '/guides/hidden': NOINDEX,
  };
  const site = await siteWith('', pages);
  const draft = draftOf('Disallow: /js/\nDisallow: /icons/\nDisallow: /guides/\nDisallow: /de/');
  const report = await site.audit({ draft, crawl: 10 });
  const kinds = ['link-blocked', 'hreflang-blocked', 'asset-blocked', 'page-newly-blocked'];
  expect(kinds.flatMap((id) => found(report, id))).toMatchObject(
    [2, 1, 1, 2].map((count) => ({ severity: 'error', change: 'new', count })),
  );
  expect(found(report, 'image-blocked')).toMatchObject([{ agents: ['Googlebot-Image'] }]);
  expect(found(report, 'rule-unused')).toEqual([]);
});

test('the crawl stops at its limit and says what is left; the sample is fetched besides', async () => {
  const paths = range(20, (n) => `/${n}`);
  const pages = Object.fromEntries(paths.map((path) => [path, 'page']));
  const site = await siteWith('', { ...pages, '/': linksTo(...paths) }, ['/2', '/20']);
  const progress = [];
  const report = await site.audit({ crawl: 5, onProgress: (it) => progress.push(it) });
  expect(report.crawl).toMatchObject({ pages: 5, stopped: 'limit', left: 15 });
  expect(report.notChecked).toMatchObject([{ code: 'crawl-limit', failed: false }]);
  expect(site.pagesAsked().sort()).toEqual(['/', '/1', '/2', '/20', '/3', '/4']);
  expect(progress).toContainEqual({ step: 'crawl', done: 5, total: 5 });
});

test('an interrupted crawl still reports its links', async () => {
  const stop = new AbortController();
  const site = await siteWith('Disallow: /cart', {
    '/': linksTo('/cart', '/a'),
    '/a': () => stop.abort(),
  });
  const report = await site.audit({ crawl: 5, signal: stop.signal });
  expect(report.crawl).toMatchObject({ pages: 1, stopped: 'interrupted', left: 1 });
  expect(found(report, 'link-blocked')).toHaveLength(1);
});

test('a site that asks for a long wait ends the crawl, which is a failure', async () => {
  const paths = range(30, (n) => `/${n}`);
  const busy = paths.map((path) => [path, { status: 429, headers: { 'retry-after': '3600' } }]);
  const site = await siteWith('', { ...Object.fromEntries(busy), '/': linksTo(...paths) });
  const report = await site.audit({ crawl: 100 });
  expect(site.pagesAsked().length).toBeLessThanOrEqual(5);
  expect([report.crawl.stopped, report.verdict.level]).toEqual(['declined', 'incomplete']);
});

test('a redirect to a noindex is as grave as the noindex', async () => {
  const pages = { '/': redirect('/en/'), '/en/': NOINDEX };
  const report = await (await siteWith('', pages)).audit();
  expect(found(report, 'page-noindex')).toMatchObject([{ severity: 'error', home: true }]);
});

test.each([
  [1, 'warning'],
  [8, 'error'],
])('a fault in %i of 10 sitemap pages is: %s', async (count, severity) => {
  const paths = range(10, (n) => `/${n}`);
  const faults = [
    [redirect('/hidden'), 'page-noindex'],
    [{ status: 500 }, 'page-error'],
  ];
  for (const [fault, id] of faults) {
    const pages = Object.fromEntries(paths.map((path, i) => [path, i < count ? fault : 'fine']));
    const site = await siteWith('', { ...pages, '/': 'home', '/hidden': NOINDEX }, paths);
    expect(found(await site.audit(), id)).toMatchObject([{ severity, count }]);
  }
});

test('a crawled page is as grave as its place in a sitemap makes it, and a login is no failure', async () => {
  const home = linksTo('/listed', '/unlisted', '/admin');
  const pages = { '/': home, '/listed': NOINDEX, '/unlisted': NOINDEX, '/admin': { status: 401 } };
  const report = await (await siteWith('', pages, ['/listed'])).audit({ crawl: 10, pages: 1 });
  expect(found(report, 'page-noindex').map(({ severity }) => severity)).toEqual([
    'warning',
    'info',
  ]);
  expect(found(report, 'page-error')[0].examples).toMatchObject([{ linkCount: 1 }]);
  expect(report.notChecked).toMatchObject([{ code: 'pages-withheld', failed: false }]);
});

test('the report lists only some of a large crawl, and counts all of it', async () => {
  const paths = range(1200, (n) => `/${n}`);
  const pages = Object.fromEntries(paths.map((path) => [path, NOINDEX]));
  const report = await (await siteWith('', { ...pages, '/': linksTo(...paths) })).audit({
    crawl: 2000,
  });
  expect(report.pages).toHaveLength(1001);
  expect(found(report, 'page-noindex')).toMatchObject([{ count: 1200, sampled: 1201 }]);
});
