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
