import { expect, test } from 'vitest';
import { clicks, found, range, siteWith } from '../../test/audited-site.js';

const PAGE = { body: 'A page', headers: { 'content-type': 'text/html' } };
const pagesAt = (paths) => Object.fromEntries(paths.map((path) => [path, PAGE]));
const gapOf = ({ notChecked }, code) => notChecked.find((gap) => gap.code === code);

test('the headline has every kind of weight, and the heaviest page of each is fetched', async () => {
  const site = await siteWith('');
  const urls = [
    ...clicks(Object.fromEntries(range('/a/', 150).map((path) => [path, 1]))),
    ...clicks({ '/b/1': 9000 }, { weightColumn: 'Sessions' }),
  ];
  const { traffic } = await site.audit({ urls, draft: site.draftOf('Disallow: /b/') });
  expect(traffic.message).toBe(
    'This draft blocks 1 URL with 0 clicks (0%) and 9,000 sessions (100%) for Googlebot.',
  );
  expect(site.requests.map(({ url }) => url)).toContain('/b/1');
});

test('a URL is one in every count, however it is escaped and on either site', async () => {
  const live = await siteWith('', ['/', '/b/%c3%a9']);
  const staging = await siteWith('');
  const urls = clicks({
    [`${live.origin}/b/%C3%A9`]: 900,
    [`${staging.origin}/b/%c3%a9`]: 30,
    '/b/é': 20,
    '/': 50,
  });
  const draft = live.draftOf('Disallow: /b/');
  const report = await staging.audit({ urls, draft, site: live.origin, agents: ['Googlebot'] });
  expect(report.traffic.message).toBe(
    'This draft blocks 1 URL with 950 clicks (95%) for Googlebot.',
  );
  expect(report.comparison.diff.crawlers[0].nowBlocked).toMatchObject({ urls: 1, weight: 950 });
  const one = { count: 1, weight: 950 };
  for (const id of ['page-blocked', 'sitemap-url-blocked']) {
    expect(found(report, id)).toMatchObject([{ ...one, counts: [{ count: 1 }], rules: [one] }]);
  }
});

test('a search engine that the draft shuts out is named, and is a warning', async () => {
  const site = await siteWith('Disallow:', ['/', '/ru/1']);
  const draft = site.draftOf('Disallow:\n\nUser-agent: Yandex\nDisallow: /ru/');
  const report = await site.audit({ draft, urls: clicks({ '/': 55, '/ru/1': 45 }) });
  expect(report.traffic.message).toBe(
    'This draft blocks 1 URL with 45 clicks (45%) for YandexBot. It newly blocks none of the 2 listed URLs for Googlebot.',
  );
  for (const each of [report, await site.audit({ draft })]) {
    expect(each.verdict.message).toContain('closes URLs of the site to YandexBot.');
    expect(found(each, 'sitemap-url-blocked')).toMatchObject([{ severity: 'warning' }]);
  }
});

test('traffic that redirects into a new block is lost too, and counts once', async () => {
  const redirect = { status: 301, headers: { location: '/new/x' } };
  const site = await siteWith('', ['/'], { '/old': redirect, '/new/old': redirect });
  const urls = clicks({ '/old': 800, '/new/old': 100, '/': 100 });
  const { traffic } = await site.audit({ urls, draft: site.draftOf('Disallow: /new/') });
  expect(traffic.message).toBe(
    'This draft blocks 2 URLs with 900 clicks (90%) for Googlebot, counting 1 that redirects to a blocked URL. Without redirects, it blocks 1 URL with 100 clicks (10%).',
  );
});

test('the headline does not vouch for listed URLs on another site', async () => {
  const [site, other] = [await siteWith(''), await siteWith('')];
  const draft = site.draftOf('Disallow: /shop/');
  const auditWith = (weight) =>
    site.audit({ draft, urls: clicks({ [`${other.origin}/shop/1`]: weight, '/': 10 }) });
  const { traffic, verdict } = await auditWith(990);
  expect(traffic.message).toContain('it did not judge 1 URL with 990 clicks (99%).');
  expect([traffic.urls, verdict.level]).toEqual([1, 'incomplete']);
  expect(gapOf(await auditWith(1), 'outside-draft')).toMatchObject({ failed: false });
});

test('one URL of the site in a sitemap does not hide many that the draft never judged', async () => {
  const [site, other] = [await siteWith(''), await siteWith('')];
  site.routes['/map.txt'] = [`${site.origin}/`, ...range(`${other.origin}/blog/`, 9)].join('\n');
  const report = await site.audit({ draft: site.draftOf('Disallow: /blog/') });
  expect(gapOf(report, 'draft-unused')).toMatchObject({ failed: true, values: { count: 9 } });
});

test('a blocked page of a list with no weights is an error', async () => {
  const report = await (await siteWith('Disallow: /a/')).audit({ urls: range('/a/', 5) });
  expect(found(report, 'page-blocked')).toMatchObject([{ severity: 'error', count: 5 }]);
});

test('only the listed pages that were never fetched are called so', async () => {
  const paths = range('/p/', 120);
  const site = await siteWith('', paths, pagesAt(paths));
  const urls = paths.map((url) => ({ url, weight: 1 }));
  expect(gapOf(await site.audit({ urls }), 'list-not-fetched').values.count).toBe(20);
  expect(gapOf(await site.audit({ urls, pages: 200 }), 'list-not-fetched')).toBeUndefined();
});

test('a newly blocked page is in one finding, and "This draft blocks" has one count', async () => {
  const links = ['/a/page', '/a/gone', '/a/unlisted'].map((path) => `<a href=${path}>.</a>`);
  const site = await siteWith('', ['/'], { '/': links.join(''), ...pagesAt(['/a/page']) });
  const urls = clicks({ '/a/page': 5, '/a/gone': 3 });
  const report = await site.audit({ urls, draft: site.draftOf('Disallow: /a/') });
  const only = (path) => [
    { count: 1, examples: [{ url: site.origin + path, linkedFrom: [`${site.origin}/`] }] },
  ];
  expect(found(report, 'page-newly-blocked')).toMatchObject(only('/a/page'));
  expect(found(report, 'page-blocked')).toMatchObject(only('/a/gone'));
  expect(found(report, 'link-blocked')).toMatchObject(only('/a/unlisted'));
  expect(JSON.stringify(report).match(/This draft blocks \d+/g)).toEqual(['This draft blocks 2']);
});

/** Most of the traffic is on `/old`, which only the live site has. */
async function auditWithoutOld(old, rules = '', weight = 900) {
  const live = await siteWith(rules, ['/'], { '/old': old, '/hid/x': PAGE });
  const staging = await siteWith('');
  const urls = clicks({ [`${live.origin}/old`]: weight, '/': 100 });
  const draft = live.draftOf('Disallow: /hid/');
  const report = await staging.audit({ urls, draft, site: live.origin, owner: true });
  return { report, asked: live.requests.map(({ url }) => url) };
}
const INTO_BLOCK = { status: 301, headers: { location: '/hid/x' } };

test('a redirect that staging lacks is followed on the live site', async () => {
  const { report, asked } = await auditWithoutOld(INTO_BLOCK);
  expect(report.traffic.message).toBe(
    'This draft blocks 1 URL with 900 clicks (90%) for Googlebot, counting 1 that redirects to a blocked URL. Without redirects, it blocks none. On staging, 1 URL with 900 clicks (90%) did not load.',
  );
  expect(found(report, 'redirect-blocked')).toMatchObject([{ change: 'new', weight: 900 }]);
  expect([report.verdict.level, found(report, 'rule-unused')]).toEqual(['error', []]);
  expect(asked).not.toContain('/');
});

test('much traffic that neither site answers for leaves the audit incomplete', async () => {
  const closed = await auditWithoutOld(INTO_BLOCK, 'Disallow: /old');
  expect(closed.asked).not.toContain('/old');
  for (const { report } of [closed, await auditWithoutOld({ status: 403 })]) {
    expect(gapOf(report, 'live-redirects').message).toContain('1 URL with 900 clicks (90%)');
    expect(report.verdict.level).toBe('incomplete');
  }
  const { report } = await auditWithoutOld({ status: 403 }, '', 1);
  expect(gapOf(report, 'live-redirects')).toMatchObject({ failed: false });
});

test('the verdict says when much of the traffic is on pages that were not seen', async () => {
  const site = await siteWith('Disallow: /a', ['/'], pagesAt(['/a']));
  const verdictWith = async (weight, owner) => {
    const urls = clicks({ '/a': weight, '/': 50 });
    return (await site.audit({ urls, owner, draft: site.draftOf('Disallow:') })).verdict.message;
  };
  expect(await verdictWith(450)).toContain('1 URL with 450 clicks (90%) was not seen');
  expect(await verdictWith(450, true)).not.toContain('not seen');
  expect(await verdictWith(1)).not.toContain('not seen');
});

test('a newly blocked page is one case, with all its crawlers, on either site', async () => {
  const live = await siteWith('');
  const staging = await siteWith('', ['/'], pagesAt(['/a']));
  const cases = [];
  const report = await staging.audit({
    urls: clicks({ [`${live.origin}/a`]: 100, '/a': 10 }),
    draft: live.draftOf('Disallow: /a'),
    site: live.origin,
    onCases: (batch) => cases.push(...batch),
  });
  expect(found(report, 'page-newly-blocked')).toMatchObject([{ count: 1 }]);
  expect(cases.filter(({ id }) => id === 'page-newly-blocked')).toMatchObject([
    { agents: report.agents },
  ]);
});

test('a draft that takes something away, with no error or warning, gets one statement', async () => {
  const site = await siteWith('Disallow:', ['/'], { '/': '<a href=/cart>Cart</a>' });
  const verdictOn = async (rules) => (await site.audit({ draft: site.draftOf(rules) })).verdict;
  expect(await verdictOn('Disallow: /cart')).toEqual({
    level: 'warning',
    message:
      'The draft closes URLs of the site to every main search engine: check that this is meant.',
  });
  expect((await verdictOn('Disallow: /unseen/')).message).toBe(
    'The draft blocks more than the live file does: check that this is meant.',
  );
});

test('a live page with much traffic that staging lacks is an error', async () => {
  const { report } = await auditWithoutOld(PAGE);
  expect(report.traffic.message).toContain('On staging, 1 URL with 900 clicks (90%) did not load.');
  expect(report.verdict.level).toBe('error');
});
