// The audit of a whole shop. Every expected count comes from the shop's own lists of pages.
import { describe, expect, test } from 'vitest';
import { startSite } from '../../test/servers.js';
import {
  clicksOf,
  HEALTHY_RULES,
  SHOP,
  SHOP_PAGES,
  SITEMAP_PAGES,
  shop,
  shopExport,
  withSitemap,
} from '../../test/shop.js';
import { readUrls } from '../check/index.ts';
import { audit } from './audit.ts';

const ALL = 4000;
const under = (paths, ...starts) =>
  paths.filter((path) => starts.some((start) => path.startsWith(start)));
const clicksIn = (paths) => paths.reduce((sum, path) => sum + clicksOf(path), 0);

async function auditShop(faults, { draftRules, hasExport, crawl = ALL } = {}) {
  const site = await startSite(shop(faults));
  const urls = [];
  if (hasExport) {
    for await (const row of readUrls(shopExport(site.origin), { columns: true })) urls.push(row);
  }
  const draft = draftRules && { name: 'draft.txt', content: withSitemap(draftRules, site.origin) };
  const options = { allowPrivateNetwork: true, delay: 0, crawl, urls, draft };
  const report = await audit(site.origin, options);
  const fetched = site.requests.map(({ url }) => url);
  return { report, fetched, origin: site.origin };
}

const graver = ({ findings }) => findings.filter(({ severity }) => severity !== 'info');
const found = (report, id) => graver(report).find((finding) => finding.id === id);
const byRule = ({ rules }) => rules.map(({ rule, count }) => [rule.pattern, count]);

describe('a shop of 2,400 pages', { timeout: 120_000 }, () => {
  test('gets no error or warning when it is healthy, and each page is fetched once', async () => {
    const { report, fetched } = await auditShop({}, { hasExport: true });
    expect([graver(report), report.verdict.level]).toEqual([[], 'ok']);
    expect(report.totals.urls).toBe(SITEMAP_PAGES.length);
    const pages = new Set(SHOP_PAGES);
    expect(fetched.filter((path) => pages.has(path)).sort()).toEqual(SHOP_PAGES.toSorted());
    expect(under(fetched, '/cart', '/account/')).toEqual([]);
    expect(report.findings.find(({ id }) => id === 'link-blocked').count).toBe(2);
  });

  test('does not spend a budget that just suffices on facets and calendars', async () => {
    const { fetched } = await auditShop({}, { crawl: Math.round(SHOP_PAGES.length * 1.15) });
    const seen = new Set(fetched);
    expect(SHOP_PAGES.filter((path) => !seen.has(path))).toEqual([]);
  });

  test('has each planted fault found, counted and ranked', async () => {
    const hasNoindex = (path) => path === '/' || /^\/blog\/post-\d$/.test(path);
    const isBroken = (path) => /^\/blog\/post-9\d$/.test(path);
    const { report, origin, fetched } = await auditShop({
      rules: `${HEALTHY_RULES}Disallow: /category/c12/\nDisallow: /products/p7\nDisallow: /de/
Disallow: /styles/\nDisallow: /images/p1\nDisalow: /nothing\n`,
      noindex: hasNoindex,
      status: (path) => (isBroken(path) ? 500 : 200),
    });
    const blockedProducts = under(SHOP.PRODUCTS, '/products/p7');
    expect(byRule(found(report, 'sitemap-url-blocked'))).toEqual([
      ['/products/p7', blockedProducts.length],
      ['/category/c12/', 1],
    ]);
    expect(found(report, 'hreflang-blocked').count).toBe(SHOP.GERMAN.length);
    expect(found(report, 'asset-blocked').examples).toMatchObject([
      { url: `${origin}/styles/site.css` },
    ]);
    expect(found(report, 'page-error').count).toBe(SHOP.POSTS.filter(isBroken).length);
    const noindexes = graver(report).filter(({ id }) => id === 'page-noindex');
    expect(noindexes.map(({ count }) => count)).toEqual([1, SHOP.POSTS.filter(hasNoindex).length]);
    // Each product's page shows one image.
    expect(found(report, 'image-blocked').count).toBe(under(fetched, '/products/p1').length);

    const errors = report.findings.filter(({ severity }) => severity === 'error');
    expect(errors[0]).toMatchObject({ id: 'page-noindex', home: true });
    const places = ['hreflang-blocked', 'sitemap-url-blocked', 'lint/misspelt-key'].map((id) =>
      errors.findIndex((finding) => finding.id === id),
    );
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    expect([places[0] > 0, places.at(-1)]).toEqual([true, errors.length - 1]);
  });

  test('shows what a draft would cost, by rule, and what it would fix', async () => {
    const { report, fetched } = await auditShop(
      { rules: `${HEALTHY_RULES}Disallow: /category/c1/\n` },
      {
        draftRules: `${HEALTHY_RULES}Disallow: /guides/\nDisallow: /de/\nDisallow: /blog/\nDisallow: /modules/\n`,
        hasExport: true,
      },
    );
    const lost = under(SHOP_PAGES, '/guides/', '/de/', '/blog/');
    expect(report.comparison.diff.traffic[0]).toEqual({
      agent: 'Googlebot',
      column: 'Clicks',
      total: clicksIn(SHOP_PAGES),
      nowBlocked: clicksIn(lost),
      nowAllowed: clicksOf('/category/c1/'),
    });
    // Each lost page is in one of two findings, by whether the crawl got to it.
    const unfetched = lost.filter((path) => !fetched.includes(path));
    const indexable = lost.filter((path) => fetched.includes(path));
    const [worst] = report.findings;
    const amountOf = (paths) => ({ change: 'new', count: paths.length, weight: clicksIn(paths) });
    expect(worst).toMatchObject({ id: 'page-newly-blocked', ...amountOf(indexable) });
    expect(report.findings).toContainEqual(
      expect.objectContaining({ id: 'page-blocked', ...amountOf(unfetched) }),
    );
    expect(byRule(worst)).toEqual(
      ['/blog/', '/de/', '/guides/'].map((start) => [start, under(indexable, start).length]),
    );
    expect(found(report, 'hreflang-blocked')).toMatchObject({ change: 'new', count: 300 });
    expect(found(report, 'sitemap-url-blocked').count).toBe(under(SITEMAP_PAGES, '/blog/').length);
    expect(found(report, 'asset-blocked')).toMatchObject({ change: 'new', count: 1 });
    expect(report.comparison.fixed).toContainEqual(
      expect.objectContaining({ id: 'sitemap-url-blocked', change: 'fixed', count: 1 }),
    );
  });

  test('is not called healthy for a draft that blocks what only links lead to', async () => {
    const draftRules = `${HEALTHY_RULES}Disallow: /guides/\n`;
    const { report, origin } = await auditShop({}, { draftRules, crawl: 0 });
    const links = found(report, 'link-blocked');
    expect([report.verdict.level, links.count]).toEqual(['error', SHOP.GUIDES.length]);
    expect(links.examples[0].linkedFrom).toContain(`${origin}/`);
  });
});
