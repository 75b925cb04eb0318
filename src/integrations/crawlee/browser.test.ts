import { beforeEach, expect, test } from 'vitest';
import { hasBrowser, LAUNCH_OPTIONS, NO_BROWSER } from '../../../test/browser.js';
import {
  BLOCKING,
  crawlerOn,
  delayOf,
  lacksPs,
  NO_PS,
  startSite,
  USER_AGENT,
} from '../../../test/crawlee.js';
import { lacksFrameworks, NO_FRAMEWORKS, requireFramework } from '../../../test/frameworks.js';
import { startSite as serve } from '../../../test/servers.js';
import { obeyRobots } from './index.ts';

const crawlee = lacksFrameworks ? undefined : requireFramework('@crawlee/playwright');
crawlee?.log.setLevel(crawlee.log.LEVELS.OFF);

beforeEach(({ skip }) => {
  skip(lacksPs, NO_PS);
  skip(lacksFrameworks, NO_FRAMEWORKS);
  skip(!hasBrowser, NO_BROWSER);
});

const crawl = (urls, options) =>
  crawlerOn(crawlee.PlaywrightCrawler, crawlee.Configuration)(urls, {
    launchContext: { launchOptions: LAUNCH_OPTIONS },
    ...options,
  });

test('a redirect into a blocked path is skipped', async () => {
  const site = await startSite(BLOCKING);
  const seen = await crawl([`${site.origin}/go?/private`, `${site.origin}/go?/open`]);
  expect(site.paths()).not.toContain('/private');
  const skipped = [`robotsTxt ${site.origin}/private`];
  expect(seen).toEqual({ loaded: [`${site.origin}/open`], skipped, failed: [], retried: [] });
});

test("a page's scripts and frames are judged, and all is sent as one crawler", async () => {
  const body = ['/open', '/private']
    .map((path) => `<script src="${path}.js"></script><iframe src="${path}.html"></iframe>`)
    .join('');
  const site = await serve({
    '/robots.txt': BLOCKING,
    '/go': { status: 302, headers: { location: '/' } },
    '/': { headers: { 'content-type': 'text/html' }, body: `<link rel=icon href="data:,">${body}` },
  });
  expect(await crawl([`${site.origin}/go`])).toMatchObject({ failed: [], skipped: [] });
  const paths = site.requests.map(({ url }) => url).sort();
  expect(paths).toEqual(['/', '/go', '/open.html', '/open.js', '/robots.txt']);
  expect(new Set(site.requests.map(({ headers }) => headers['user-agent']))).toEqual(
    new Set([USER_AGENT]),
  );
});

test('a redirect that must wait is resumed at its target', async () => {
  const site = await startSite(delayOf(4));
  const seen = await crawl([`${site.origin}/go?/end`], { navigationTimeoutSecs: 8 });
  expect(seen).toMatchObject({ loaded: [`${site.origin}/end`], retried: [], failed: [] });
  expect(site.paths().filter((path) => path !== '/favicon.ico')).toEqual(['/end', '/go']);
});

test('Retry-After holds the origin back', async () => {
  const site = await serve({
    '/a': { status: 429, headers: { 'retry-after': 3600 }, body: 'Later' },
  });
  const { failed } = await crawl([`${site.origin}/a`]);
  expect(site.requests.filter(({ url }) => url === '/a')).toHaveLength(1);
  expect(failed).toEqual([expect.stringContaining('Return at')]);
});

test('what cannot be guarded is refused at set-up', () => {
  const { AdaptivePlaywrightCrawler, PlaywrightCrawler } = crawlee;
  const obeying = (crawler, more) => () => obeyRobots(crawler, { userAgent: USER_AGENT, ...more });
  const launchContext = { launcher: requireFramework('playwright').firefox };
  expect(obeying(new AdaptivePlaywrightCrawler())).toThrow('Use PlaywrightCrawler');
  expect(obeying(new PlaywrightCrawler({ launchContext }))).toThrow('Use Chromium');
  expect(obeying(new PlaywrightCrawler(), { proxy: 'http://127.0.0.1:9' })).toThrow(
    'proxyConfiguration',
  );
});
