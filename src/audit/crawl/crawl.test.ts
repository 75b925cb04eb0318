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
  expect(kinds.flatMap((id) => found(report, id))).toMatchObject([
    { severity: 'info', count: 1 },
    ...[1, 1, 2].map((count) => ({ severity: 'error', change: 'new', count })),
  ]);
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
    [{ status: 404 }, 'page-error'],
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

const TEN = range(10, (n) => `/p/${n}`);
const each = (paths, page) => Object.fromEntries(paths.map((path) => [path, page]));
const canonical = (url) => `<link rel=canonical href="${url}">`;
const graver = ({ findings }) => findings.filter(({ severity }) => severity !== 'info');

test('a noindex on most crawled pages is a warning, and a missing home page an error', async () => {
  const hidden = await siteWith('', { '/': linksTo(...TEN), ...each(TEN, NOINDEX) });
  expect(graver(await hidden.audit({ crawl: 50 }))).toMatchObject([
    { id: 'page-noindex', severity: 'warning', count: 10 },
  ]);
  const homeless = await siteWith('', each(TEN, 'fine'), TEN);
  expect(graver(await homeless.audit())).toMatchObject([
    { id: 'page-error', severity: 'error', home: true },
  ]);
});

test('a noindex on a page with traffic is an error, and on staging it is new', async () => {
  const live = await siteWith('', {});
  const staging = await siteWith('', { '/': 'home', ...each(TEN, 'fine'), '/p/1': NOINDEX }, TEN);
  const fault = { severity: 'error', count: 1, weight: 900 };
  const plain = await staging.audit({ urls: [{ url: '/p/1', weight: 900 }] });
  expect(found(plain, 'page-noindex')).toMatchObject([fault]);
  const urls = [{ url: `${live.origin}/p/1`, weight: 900 }];
  const staged = await staging.audit({ urls, site: live.origin, draft: draftOf('') });
  expect(found(staged, 'page-noindex')).toMatchObject([{ ...fault, change: 'new' }]);
});

test.each([
  [10, () => '/', 'error'],
  [10, (n) => `/login?next=${n}`, 'error'],
  [10, () => '/sale', 'error'],
  [3, () => '/', 'warning'],
  [3, () => '/sale', undefined],
  [10, (n) => `/item?id=${n}`, undefined],
])('%i of 10 pages that redirect to %s are: %s', async (count, target, severity) => {
  const pages = { '/': 'home', ...each(TEN, 'fine') };
  for (const [n, path] of TEN.slice(0, count).entries()) {
    Object.assign(pages, { [path]: redirect(target(n)), [target(n)]: 'page' });
  }
  const report = await (await siteWith('', pages, TEN)).audit();
  expect(graver(report)).toMatchObject(severity ? [{ id: 'page-diverted', severity, count }] : []);
});

test.each([
  [10, 0, 'warning'],
  [10, 50, 'error'],
  [1, 50, 'warning'],
  [1, 0, 'info'],
])(
  '%i canonicals to a missing page, with a crawl of %i, are: %s',
  async (count, crawl, severity) => {
    const pages = {
      '/': 'home',
      ...each(TEN, 'fine'),
      ...each(TEN.slice(0, count), canonical('/gone')),
    };
    const report = await (await siteWith('', pages, TEN)).audit({ crawl });
    expect(found(report, 'canonical-elsewhere')).toMatchObject([{ severity, count }]);
  },
);

test.each([0, 50])(
  'a draft may block carts, logins and filters, with a crawl of %i',
  async (crawl) => {
    const pages = {
      '/cart?add=1': NOINDEX,
      '/cart': 'cart',
      '/account/': redirect('/login'),
      '/login': 'login',
      '/search?q=a': canonical('/search'),
      '/search': 'search',
      '/shoes?color=red': 'shoes',
    };
    const home = linksTo(...Object.keys(pages));
    const site = await siteWith('', { ...pages, '/': home });
    const rules = ['/cart', '/account/', '/login', '/search', '/*?color='];
    const draft = draftOf(rules.map((rule) => `Disallow: ${rule}\n`).join(''));
    const report = await site.audit({ draft, crawl });
    expect(report.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(found(report, 'link-blocked')).toMatchObject([
      { severity: 'info', change: 'new', count: 7 },
    ]);
    const listing = await siteWith('', { ...pages, '/': home }, ['/shoes?color=red']);
    expect((await listing.audit({ draft, crawl })).verdict.level).toBe('error');
  },
);

test('links that act are judged, and not requested', async () => {
  const actions = linksTo('/shop?add-to-cart=1', '/logout', '/posts/1/delete');
  const home = `${actions}<a href=/vote data-method=post></a><a href=/posts/1 data-method=delete></a>${linksTo('/posts/1', '/api/delete')}`;
  const site = await siteWith('Disallow: /vote', {
    '/': home,
    '/posts/1': 'post',
    '/api/delete': 'manual',
  });
  const report = await site.audit({ crawl: 50, owner: true });
  expect(site.pagesAsked().sort()).toEqual(['/', '/api/delete', '/posts/1']);
  expect(found(report, 'link-blocked')).toMatchObject([{ count: 1 }]);
  expect(report.crawl.message).toContain('did not follow links that act');
});

test('language versions are crawled whole', async () => {
  const urlOf = (id, language) => `/index.php?id=${id}&l=${language}`;
  const pages = { '/': linksTo(...range(40, (id) => urlOf(id, 'en'))) };
  for (const id of range(40, (n) => n)) {
    const languages = ['en', 'de', 'fr'];
    const page = languages.map(
      (it) => `<link rel=alternate hreflang=${it} href="${urlOf(id, it)}">`,
    );
    for (const language of languages) pages[urlOf(id, language)] = page.join('');
  }
  const report = await (await siteWith('', pages)).audit({ crawl: 400 });
  expect(report.crawl).toMatchObject({ pages: 121, traps: [] });
});

test('a crawl that was cut short does not say that no link was left', async () => {
  const logins = range(9, (n) => `/login?next=/${n}`);
  const site = await siteWith('', { '/': linksTo(...logins), ...each(logins, 'login') });
  const { crawl } = await site.audit({ crawl: 50 });
  expect(crawl.message).toMatch(
    /^The crawl fetched \d pages\. It left out \d linked URLs in patterns/,
  );
});

test('a page that redirects to a blocked URL has the status of its redirect', async () => {
  const site = await siteWith(
    'Disallow: /cart',
    { '/': 'home', '/a': { status: 301, headers: { location: '/cart' } } },
    ['/a'],
  );
  expect((await site.audit()).pages[1]).toMatchObject({
    status: 301,
    redirects: [`${site.origin}/cart`],
  });
});

test('sound pages leave the faulty ones their room in the report', async () => {
  const paths = range(1200, (n) => `/${n}`);
  const pages = {
    '/': linksTo(...paths),
    ...each(paths, NOINDEX),
    ...each(paths.slice(0, 600), 'fine'),
  };
  const report = await (await siteWith('', pages)).audit({ crawl: 2000 });
  expect(report.pages).toHaveLength(1 + 500 + 600);
});

const OLD = range(12, (n) => `/old/${n}`);
const SOUND = { '/': 'home', ...each(TEN, 'fine') };
const weighing = (paths, weight) => paths.map((url) => ({ url, weight }));
const gravest = (report) => graver(report).map(({ id, severity }) => `${id} ${severity}`);

test.each([404, 500])('pages that answer %i are as grave as their traffic', async (status) => {
  const site = await siteWith('', { ...SOUND, ...each([...OLD, '/p/1'], { status }) }, TEN);
  const withList = async (...urls) => gravest(await site.audit({ urls: urls.flat() }));
  expect(await withList(weighing(['/p/1'], 9000), weighing(['/', '/p/2'], 5))).toEqual([
    'page-error error',
  ]);
  expect(await withList(weighing(OLD, 1), weighing(['/'], 5000))).toEqual(['page-error warning']);
  const broken = await siteWith('', { '/': 'home', ...each(TEN, { status }) }, TEN);
  expect(gravest(await broken.audit({ urls: weighing(['/'], 5000) }))).toEqual([
    'page-error error',
  ]);
});

test.each([
  ['/p/1', 5, 'warning'],
  ['/p/1', 500, 'error'],
  ['/', 1, 'warning'],
  ['/', 5, 'error'],
])('old URLs that redirect to %s, with %i clicks each, are: %s', async (to, clicks, severity) => {
  const site = await siteWith('', { ...SOUND, ...each(OLD, redirect(to, 301)) }, TEN);
  const urls = [...weighing(['/'], 500), ...weighing(OLD, clicks)];
  expect(gravest(await site.audit({ urls }))).toEqual([`page-diverted ${severity}`]);
});

test.each([
  [['/index.html', '/index.php', '/home', '/de'], []],
  [['/fr/', '/it/', '/es/'], ['page-diverted error']],
  [range(3, (n) => `/index.php?id=${n}`), ['page-diverted error']],
])('when the home page and %j redirect to a language, that gives %j', async (paths, expected) => {
  const pages = { ...SOUND, ...each(['/', ...paths], redirect('/de/')), '/de/': 'de' };
  const site = await siteWith('', pages, TEN);
  expect(gravest(await site.audit({ urls: weighing(['/', ...paths], 5) }))).toEqual(expected);
});

test('a home page and its alias do not look like a site behind a login', async () => {
  const site = await siteWith('', { ...each(['/', '/home'], redirect('/de/')), '/de/': 'de' });
  const report = await site.audit({ urls: ['/home'] });
  expect([gravest(report), report.notChecked]).toEqual([[], []]);
});

const typed = (type) => ({ body: 'x', headers: { 'content-type': type } });

test.each([
  ['/warenkorb', 'cart', []],
  ['/x/feed/', typed('application/rss+xml; charset=UTF-8'), []],
  ['/x.json', typed('application/json'), []],
  ['/x/manual', typed('application/pdf'), ['page-newly-blocked error']],
  ['/x/page', typed('application/xhtml+xml'), ['page-newly-blocked error']],
  ['/p/1?utm_source=x', 'fine', []],
  ['/unknown?utm_source=x', 'fine', ['page-newly-blocked error']],
  ['/x/copy', canonical('/p/1'), ['link-blocked warning']],
  ['/x/own', canonical('/'), ['link-blocked error']],
  ['/p/1?page=2', canonical('/p/1'), ['link-blocked error']],
])(
  'a draft that blocks the linked URL %s is judged by what it is',
  async (path, page, expected) => {
    const pages = { ...SOUND, '/': linksTo(path), [path]: page };
    const options = { draft: draftOf(`Disallow: ${path}`), crawl: 50 };
    const site = await siteWith('', pages, TEN);
    const levels = gravest(await site.audit(options)).filter((it) => /-blocked/.test(it));
    expect(levels).toEqual(expected);
    const visited = await site.audit({ ...options, urls: weighing([path], 5) });
    const listed = await (await siteWith('', pages, [path])).audit(options);
    expect([visited.verdict.level, listed.verdict.level]).toEqual(['error', 'error']);
  },
);

test('a copy is no excuse for blocking its original', async () => {
  const pages = { '/': linksTo('/copy'), '/copy': canonical('/original'), '/original': 'fine' };
  const draft = draftOf('Disallow: /copy\nDisallow: /original');
  const report = await (await siteWith('', pages)).audit({ draft, crawl: 50 });
  expect(gravest(report)).toContain('canonical-blocked error');
});
