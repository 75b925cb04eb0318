import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import {
  accessibilityViolations,
  hasBrowser,
  launchBrowser,
  NO_BROWSER,
} from '../../../test/browser.js';
import { robotskit } from '../../../test/cli.js';
import { createProject } from '../../../test/project.js';
import { startSite } from '../../../test/servers.js';
import { HEALTHY_RULES, shop, shopExport, withSitemap } from '../../../test/shop.js';
import { auditHtml } from './index.tsx';

const HOSTILE = '"><img/src=x/onerror=alert(1)></script><script>alert(2)</script>';

async function openReport(colorScheme) {
  const routes = {
    '/robots.txt': `User-agent: *\nDisallow: /cart\nDisallow: /${HOSTILE}\nSitemap: javascript:alert(3)`,
    '/': {
      headers: { 'content-type': 'text/html' },
      body: '<link rel=canonical href="javascript:alert(4)">',
    },
  };
  const { origin } = await startSite(routes);
  const paths = [
    '/',
    '/cart/1',
    '/cartridges',
    '/blog/a',
    '/blog/b',
    '/shop/a',
    `/cart/${HOSTILE}`,
  ];
  routes['/sitemap.xml'] = paths.map((path) => origin + path).join('\n');
  const cwd = createProject();
  const sitemap = ['--sitemap', `${origin}/sitemap.xml`];
  await robotskit(['audit', origin, ...sitemap, '--delay', '0', '--owner', '-o', 'report.html'], {
    cwd,
  });

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ colorScheme });
  const [trouble, requests] = [[], []];
  page.on('dialog', (dialog) => trouble.push(dialog.message()));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(cwd, 'report.html')).href);
  return { page, trouble, requests };
}

test("a site's text stays text, the file stands alone, and its tables filter", async ({ skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const { page, trouble, requests } = await openReport('light');
  expect(await page.textContent('main')).toContain(HOSTILE);
  expect(await page.locator('img, a:not([href^="http"]):not([href^="#"])').count()).toBe(0);
  expect(await page.locator('script').count()).toBe(1);

  const rows = page.locator('#pages tbody tr:visible');
  expect(await rows.count()).toBe(7);
  await page.fill('#pages input[type=search]', 'blog');
  await expect.poll(() => rows.count()).toBe(2);
  expect([trouble, requests.length]).toEqual([[], 1]);
});

test.for(['light', 'dark'])(
  'it is accessible and fits a phone, in %s',
  async (scheme, { skip }) => {
    skip(!hasBrowser, NO_BROWSER);
    const { page } = await openReport(scheme);
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.setViewportSize({ width: 375, height: 700 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    expect(await accessibilityViolations(page)).toEqual([]);
  },
);

/** Audits a site with a draft and the shop's traffic. */
async function auditDraft(site, rules, args) {
  const { origin } = await startSite(site);
  const cwd = createProject();
  writeFileSync(join(cwd, 'new.txt'), withSitemap(rules, origin));
  writeFileSync(join(cwd, 'Pages.csv'), shopExport(origin));
  const inputs = ['--robots', 'new.txt', '--urls', 'Pages.csv', '--delay', '0'];
  return { cwd, ...(await robotskit(['audit', origin, ...inputs, ...args], { cwd })) };
}

const LIVE_SHOP = { rules: `${HEALTHY_RULES}Disallow: /category/\nDisallow: /guides/\n` };
const DRAFT = `${HEALTHY_RULES}Disallow: /de/\nDisallow: /blog/\nDisallow: /guides/\nCrawl-delay: 5\n`;
const AT_RISK = 'This draft blocks 1,201 URLs with 36,940 clicks (50%) for Googlebot';

test("a draft's first screen fits a laptop, and its chapter has before and after", async ({
  skip,
}) => {
  skip(!hasBrowser, NO_BROWSER);
  const args = ['--note', 'Please hold the launch.', '-o', 'report.html'];
  const { cwd } = await auditDraft(shop(LIVE_SHOP), DRAFT, args);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
  await page.goto(pathToFileURL(join(cwd, 'report.html')).href);

  expect(await page.textContent('.outcome.bad')).toContain(AT_RISK);
  expect(await page.locator('.worst li', { hasText: 'What to do:' }).count()).toBe(3);
  const { y, height } = await page.locator('.panels').boundingBox();
  expect(y + height).toBeLessThanOrEqual(650);

  const rowsOf = (label) => page.locator(`table[aria-label="${label}"] tbody tr`).allInnerTexts();
  const [largest] = await rowsOf('Now blocked');
  expect(largest).toMatch(
    /^\/blog\/\s+no rule\s+line 6: Disallow: \/blog\/\s+901 URLs with 36,040 clicks/,
  );
  expect((await rowsOf('Other changes'))[0]).toContain('none → 5 s');
  expect(await page.textContent('#draft .finding')).toMatch(/^Fixed.*Disallow: \/category\//);
  const marks = await page.locator('#findings .mark').allTextContents();
  expect(marks).toHaveLength(await page.locator('#findings article').count());
  expect(new Set(marks)).toEqual(new Set(['New', 'Already there']));
  expect(await accessibilityViolations(page)).toEqual([]);
});

test('the text leads with the same traffic, and gives rules by how much they block', async () => {
  const { stdout } = await auditDraft(shop(LIVE_SHOP), DRAFT, []);
  expect(stdout.slice(0, stdout.indexOf('\nerror  ')).replaceAll('\n', ' ')).toContain(AT_RISK);
  expect(stdout).toMatch(
    /Disallow: \/blog\/ \(line 6\) {2}901 URLs with 36,040 clicks \(49%\)\n +Disallow: \/de\/ \(line 5\) {2}300 URLs/,
  );
  // Two findings share the posts, by whether they were fetched. The sample depends on the port.
  const postsIn = (id) =>
    Number(
      new RegExp(`${id} {2}\\(new\\).*?line 6: Disallow: /blog/ {2}(\\d+) URLs`, 's').exec(
        stdout,
      )[1],
    );
  expect(postsIn('page-blocked') + postsIn('page-newly-blocked')).toBe(901);
  expect(stdout).toMatch(
    /line 6: Disallow: \/blog\/ {2}\d+ URLs with [\d,]+ clicks\n +line 5: Disallow: \/de\/ {2}300 URLs/,
  );
});

test.each([
  ['changes nothing', () => shop()],
  ['not compared', () => ({ '/robots.txt': { status: 503 } })],
])('the chapter says "%s"', async (words, site) => {
  const { stdout } = await auditDraft(site(), HEALTHY_RULES, ['--format', 'html']);
  expect(/<section id="draft">.*?<\/section>/s.exec(stdout)[0]).toContain(words);
});

test('a crawl says where it stopped, and the filters agree with its JSON', async ({ skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const rules = `${HEALTHY_RULES}Disallow: /guides/\n\nUser-agent: GPTBot\nDisallow: /\n`;
  const { origin } = await startSite(shop({ rules, noindex: (path) => path.endsWith('1') }));
  const args = ['--crawl', '60', '--owner', '--delay', '0', '--format', 'json'];
  const report = JSON.parse((await robotskit(['audit', origin, ...args])).stdout);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setContent(auditHtml(report));

  expect(await page.textContent('#not-checked')).toContain('stopped at its limit of 60 pages');
  expect(await page.textContent('#findings')).toMatch(
    /\/cart.{0,40}Linked from \d+ pages, such as/,
  );
  const tests = { blocked: ({ canFetch }) => canFetch === false, noindex: (it) => it.noindex };
  for (const [word, holds] of Object.entries(tests)) {
    const { length } = report.pages.filter(({ verdicts }) => holds(verdicts[0]));
    expect(length).toBeGreaterThan(0);
    await page.getByLabel('Filter pages').fill(word);
    const [count] = (await page.textContent('#pages output')).split(';');
    expect(count).toBe(`${length} of ${report.pages.length}`);
  }
});

test('the text counts every page of a long crawl, and names the crawler of images', async () => {
  const site = shop({
    rules: `${HEALTHY_RULES}Disallow: /images/\n`,
    noindex: (path) => path === '/blog/',
  });
  const { origin } = await startSite(site);
  const { stdout } = await robotskit([
    'audit',
    origin,
    '--crawl',
    '1300',
    '--pages',
    '0',
    '--delay',
    '0',
  ]);
  const text = stdout.replace(/\s+/g, ' ');
  expect(text).toContain(
    'Of 1,300 pages, for Googlebot: 1,299 indexable, 0 blocked, 1 with a noindex',
  );
  expect(text).not.toMatch(/and \d+ more pages/);
  expect(text).toMatch(/image-blocked Pages show [^.]*\.[^.]*\. For Googlebot-Image,/);
});
