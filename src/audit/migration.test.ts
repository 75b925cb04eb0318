import { expect, test } from 'vitest';
import { clicks, found, range, siteWith } from '../../test/audited-site.js';
import { Sections } from './sections.ts';
import { normalUrl } from './url-key.ts';

const NOINDEX = '<meta name="robots" content="noindex">';

test('the rule that blocks most comes first, however late its URLs come', async () => {
  const folders = ['/a/', '/b/', '/c/', '/d/'];
  const rules = [...folders, '/products/'].map((path) => `Disallow: ${path}`).join('\n');
  const paths = [...folders.flatMap((folder) => range(folder, 6)), ...range('/products/', 180)];
  const [finding] = (await (await siteWith(rules, paths)).audit()).findings;
  expect(finding.count).toBe(204);
  expect(finding.rules.map(({ count }) => count)).toEqual([180, 6, 6, 6, 6]);
  expect(finding.examples[0].rule.pattern).toBe('/products/');
});

test('each crawler has its own count, and a URL counts once however it is written', async () => {
  const rules = 'Disallow: /é\n\nUser-agent: bingbot\nDisallow: /é\nDisallow: /b/';
  const site = await siteWith(rules, ['/é', '/%C3%A9', '/é#top', '/b/1', '/b/2', '/b/1']);
  const report = await site.audit({ agents: ['Googlebot', 'bingbot'], urls: ['/b/1', '/b/1'] });
  expect(found(report, 'sitemap-url-blocked')).toMatchObject([
    {
      count: 3,
      counts: [
        { agent: 'Googlebot', count: 1 },
        { agent: 'bingbot', count: 3 },
      ],
    },
  ]);
  expect(report.totals.urls).toBe(3);
  expect(report.rules.map(({ urls }) => urls)).toEqual([1, 1, 2]);
  expect(found(report, 'page-blocked')[0].count).toBe(1);
});

test.each([
  'http://a.test:80/x',
  'https://a.test:443/',
  'https://A.test/x',
  'https://a.test',
  'https://a.test/x/../y',
  'https://a.test/x/%2e%2e/y',
  'https://a.test/a b?c d',
])('%s is spelt as a browser spells it', (url) => expect(normalUrl(url)).toBe(new URL(url).href));

test('the home page is called so and comes first, and a typo comes last', async () => {
  const site = await siteWith('Disallow: /a/\nDisallow: old/', range('/a/', 9), { '/': NOINDEX });
  const errors = (await site.audit()).findings.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ id }) => id)).toEqual([
    'page-noindex',
    'sitemap-url-blocked',
    'lint/missing-slash',
  ]);
  expect(errors[0].message).toBe('The home page asks not to be indexed.');
});

test('a sample is called a sample', async () => {
  const paths = range('/p/', 40);
  const site = await siteWith('', paths, Object.fromEntries(paths.map((path) => [path, NOINDEX])));
  const report = await site.audit({ pages: 25 });
  expect(found(report, 'page-noindex')).toMatchObject([
    { message: '24 of the 25 sampled pages ask not to be indexed.', sampled: 25 },
  ]);
  expect(report.verdict.level).not.toBe('ok');
});

test('a block is new, fixed or already there for each crawler apart', async () => {
  const live = 'Disallow: /old/\nDisallow: /kept/\n\nUser-agent: bingbot\nDisallow: /blog/';
  const site = await siteWith(live, ['/old/1', '/kept/1', '/blog/1', '/blog/2']);
  const draft = site.draftOf('Disallow: /kept/\nDisallow: /blog/');
  const report = await site.audit({ draft, agents: ['Googlebot', 'bingbot'] });
  const blocked = found(report, 'sitemap-url-blocked');
  const countsOf = (change) => blocked.find((each) => each.change === change).counts;
  expect(countsOf('new')).toEqual([
    { agent: 'Googlebot', count: 2 },
    { agent: 'bingbot', count: 1 },
  ]);
  expect(countsOf('existing').map(({ count }) => count)).toEqual([1, 2]);
  expect(report.comparison.fixed).toContainEqual(
    expect.objectContaining({ id: 'sitemap-url-blocked', agents: ['Googlebot'], count: 1 }),
  );
});

test('a lint finding that only moves is already there', async () => {
  const site = await siteWith('Disallow: kept/\nDisallow: gone/');
  const report = await site.audit({
    draft: site.draftOf('# A comment\nDisallow: added/\nDisallow: kept/'),
  });
  const all = [...report.findings, ...report.comparison.fixed];
  const slips = all.filter(({ id }) => id === 'lint/missing-slash');
  expect(slips.map(({ change, message }) => [change, /line \d/.exec(message)[0]])).toEqual([
    ['new', 'line 3'],
    ['existing', 'line 4'],
    ['fixed', 'line 3'],
  ]);
});

test('a draft is compared for every crawler, and is not green if it takes anything away', async () => {
  const site = await siteWith('Disallow:');
  const draft = site.draftOf('Disallow:\n\nUser-agent: AhrefsBot\nDisallow: /', '');
  const { comparison, verdict } = await site.audit({ draft, agents: ['Googlebot'] });
  expect(comparison).toMatchObject({
    state: 'differs',
    diff: { changes: [{ agents: ['AhrefsBot'], urls: 1 }], records: [{ key: 'sitemap' }] },
    sitemaps: { removed: [`${site.origin}/map.txt`], added: [] },
  });
  expect(verdict.level).toBe('warning');
});

test('a draft may change nothing, or have nothing to be compared with', async () => {
  const site = await siteWith('Disallow: /a/');
  const draft = site.draftOf('Disallow: /a/\n# The same');
  expect(await site.audit({ draft })).toMatchObject({
    comparison: { state: 'same', message: expect.stringContaining('changes nothing') },
    verdict: { level: 'ok' },
  });
  site.routes['/robots.txt'] = { status: 503 };
  expect(await site.audit({ draft })).toMatchObject({
    comparison: { state: 'not-compared', message: expect.stringContaining('503') },
    verdict: { level: 'incomplete' },
  });
});

test('an audit that read no page is incomplete, unless the reason is its result', async () => {
  const levelOf = async (site, options) => (await site.audit(options)).verdict.level;
  const closed = await siteWith('Disallow: /');
  expect(await levelOf(closed, { draft: closed.draftOf('Disallow:') })).toBe('incomplete');
  expect(await levelOf(closed)).toBe('error');
  expect(await levelOf(closed, { lint: { expectClosed: true } })).not.toBe('incomplete');
  const levels = { 401: 'incomplete', 403: 'incomplete', 404: 'incomplete', 500: 'error' };
  for (const [status, level] of Object.entries(levels)) {
    expect(await levelOf(await siteWith('', ['/'], { '/': { status: +status } }))).toBe(level);
  }
});

test('a draft that shuts out Googlebot-Image blocks the images', async () => {
  const site = await siteWith('Disallow:', ['/'], { '/': '<img src=/a.png>' });
  const draft = site.draftOf('Disallow:\n\nUser-agent: Googlebot-Image\nDisallow: /');
  expect(found(await site.audit({ draft }), 'image-blocked')).toMatchObject([
    { severity: 'warning', change: 'new', agents: ['Googlebot-Image'], count: 1 },
  ]);
});

test('a smaller sitemap does not hide what the draft blocks', async () => {
  const site = await siteWith('Disallow:', ['/', ...range('/blog/', 90)]);
  site.list('/small.txt', ['/']);
  const report = await site.audit({ draft: site.draftOf('Disallow: /blog/', '/small.txt') });
  expect(report.findings[0]).toMatchObject({ severity: 'error', change: 'new', count: 90 });
  expect(report.comparison.sitemaps.added).toEqual([`${site.origin}/small.txt`]);
  expect(report.totals.urls).toBe(91);
});

test('on staging, a draft judges the URLs of the site where it will be live', async () => {
  const live = await siteWith('Disallow:', ['/', '/blog/1', '/blog/2']);
  const staging = await siteWith('Disallow: /', ['/', '/blog/1']);
  const options = { draft: live.draftOf('Disallow: /blog/'), owner: true };
  const unplaced = await staging.audit(options);
  expect(unplaced.notChecked).toContainEqual(
    expect.objectContaining({ code: 'draft-unused', failed: true }),
  );
  const urls = clicks({ [`${live.origin}/blog/1`]: 7 });
  const report = await staging.audit({ ...options, site: live.origin, urls });
  expect(found(report, 'sitemap-url-blocked')).toMatchObject([
    { change: 'new', count: 2, weight: 7 },
  ]);
  expect(report.verdict.level).toBe('error');
});

test('blocked language versions in a sitemap are errors', async () => {
  const site = await siteWith('Disallow: /de/');
  const entry = (path) =>
    `<url><loc>${site.origin}${path}</loc><x:link rel="alternate" hreflang="de" href="/de/1"/></url>`;
  site.routes['/map.txt'] =
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:x="http://www.w3.org/1999/xhtml">${entry('/1')}${entry('/2')}</urlset>`;
  const report = await site.audit();
  expect(report.findings[0]).toMatchObject({ id: 'hreflang-blocked', severity: 'error', count: 1 });
  expect(report.findings[0].examples[0]).toMatchObject({ linkCount: 2, linkedFrom: { length: 2 } });
  expect(found(report, 'rule-unused')).toEqual([]);
});

test('a sitemap’s images are judged for Googlebot-Image', async () => {
  const site = await siteWith('Disallow:\n\nUser-agent: Googlebot-Image\nDisallow: /i/');
  site.routes['/map.txt'] =
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:i="http://www.google.com/schemas/sitemap-image/1.1"><url><loc>${site.origin}/</loc><i:image><i:loc>${site.origin}/i/1.png</i:loc></i:image></url></urlset>`;
  expect(found(await site.audit(), 'sitemap-image-blocked')).toMatchObject([
    { severity: 'warning', agents: ['Googlebot-Image'], count: 1 },
  ]);
});

test('a rule that blocks a sitemap is in use, and is quoted as written', async () => {
  const site = await siteWith('Disallow:');
  const report = await site.audit({ draft: site.draftOf('Disalow: /map # Why') });
  expect(report.rules).toMatchObject([{ text: 'Disalow: /map', urls: 1 }]);
  expect(found(report, 'rule-unused')).toEqual([]);
});

test('an outage of the file is one error, with no advice about rules', async () => {
  const site = await siteWith('', ['/'], { '/robots.txt': { status: 503 } });
  const { findings } = await site.audit({ urls: ['/a'] });
  const problems = findings.filter(({ severity }) => severity !== 'info');
  expect(problems.map(({ id }) => id)).toEqual(['file-unreachable']);
});

test('traffic leads, agrees with the comparison, and outranks a greater number of URLs', async () => {
  const site = await siteWith('Disallow: /old/', range('/old/', 50));
  const urls = [
    ...clicks({ '/': 600, '/a/1': 100, '/a/2': 0, '/b/1': 300 }),
    ...clicks({ '/a/1': 100 }),
  ];
  const draft = site.draftOf('Disallow: /old/\nDisallow: /a/\nDisallow: /b/');
  const { traffic, comparison, findings } = await site.audit({ draft, urls });
  expect(traffic.message).toBe('This draft blocks 3 URLs with 400 clicks (40%) for Googlebot.');
  expect(comparison.diff.traffic[0]).toMatchObject({ total: 1000, nowBlocked: 400 });
  expect(findings[0]).toMatchObject({
    id: 'page-blocked',
    severity: 'error',
    rules: [{ weight: 300 }, { weight: 100, count: 2 }],
  });
});

test('a long list is judged whole, and only its heaviest pages are fetched', async () => {
  const site = await siteWith('Disallow: /a/');
  const paths = [...range('/a/', 12_000), ...range('/b/', 200)];
  const report = await site.audit({ urls: paths.map((url, weight) => ({ url, weight })) });
  expect(found(report, 'page-blocked')).toMatchObject([
    { severity: 'error', count: 11_999 },
    { severity: 'warning', count: 1 },
  ]);
  const fetched = site.requests.map(({ url }) => url).filter((url) => url.startsWith('/b/'));
  expect(new Set(fetched)).toEqual(new Set(paths.slice(-100)));
});

test('a missing file has no line, and an index counts sitemaps', async () => {
  const site = await siteWith('', ['/'], { '/robots.txt': { status: 404 } });
  site.routes['/sitemap.xml'] =
    `<sitemapindex><sitemap><loc>${site.origin}/map.txt</loc></sitemap></sitemapindex>`;
  const report = await site.audit();
  expect(found(report, 'lint/http-status')[0].message).not.toContain('line 1');
  expect(report.sitemaps).toMatchObject([{ sitemaps: 1 }, { urls: 1 }]);
});

test('a folder’s own page is in its section, and a small blocked section is named', () => {
  const sections = new Sections(['Googlebot']);
  const add = (section, path, allowed = true) =>
    sections.add(section, `https://a.test${path}`, [{ allowed }]);
  add('/', '/shop/');
  add('/', '/about/');
  for (const path of range('/shop/', 5)) add('/shop/', path);
  expect(sections.largest).toMatchObject([
    { name: '/shop/', urls: 6 },
    { name: '/', urls: 1 },
  ]);
  for (const name of range('/s', 60)) for (const n of [1, 2]) add(`${name}/`, `${name}/${n}`);
  add('/tiny/', '/tiny/1', false);
  expect(sections.largest.at(-2)).toMatchObject({ name: '/tiny/', blocked: [1] });
  expect(sections.totals.urls).toBe(128);
});
