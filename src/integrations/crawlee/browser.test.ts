import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, expect, test, vi } from 'vitest';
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

const html = (body) => ({ headers: { 'content-type': 'text/html' }, body });
const script = (body) => ({ headers: { 'content-type': 'text/javascript' }, body });
const speculation = (rules) => `<script type=speculationrules>${JSON.stringify(rules)}</script>`;
const SPECULATING = speculation({
  prefetch: [{ urls: ['/private/1'] }, { where: { href_matches: '/*' }, eagerness: 'immediate' }],
  prerender: [{ urls: ['/private/2'] }],
}).concat('<a href=/private/3>a</a>');

test.for([
  ['the page', `${SPECULATING}<iframe src=/pop></iframe>`, ''],
  [
    'markup that a script adds',
    `<iframe src=/pop></iframe><script>document.body.append(document.createRange().createContextualFragment(atob('${btoa(SPECULATING)}')))</script>`,
    '',
  ],
  ['a pop-up with no opener', "<script>open('/pop', '', 'noopener')</script>", SPECULATING],
])('speculation rules in %s fetch no blocked page', async ([, first, second]) => {
  const site = await serve({
    '/robots.txt': BLOCKING,
    '/': html(first),
    '/pop': html(second),
  });
  await crawl([site.origin], { requestHandler: () => sleep(1200) });
  const paths = site.requests.map(({ url }) => url).filter((url) => url !== '/favicon.ico');
  expect(paths).toEqual(['/robots.txt', '/', '/pop']);
});

test('hovering over a link prefetches no blocked page', async () => {
  const rules = { prefetch: [{ where: { href_matches: '/*' }, eagerness: 'moderate' }] };
  const page = html(`${speculation(rules)}<a href=/private>link</a>`);
  const site = await serve({ '/robots.txt': BLOCKING, '/': page });
  const requestHandler = ({ page }) => page.hover('a').then(() => sleep(1000));
  expect(await crawl([site.origin], { requestHandler })).toMatchObject({ failed: [] });
  expect(site.requests.map(({ url }) => url)).not.toContain('/private');
});

test('a Speculation-Rules header fetches no blocked page', async () => {
  const site = await serve({
    '/robots.txt': BLOCKING,
    '/': { headers: { 'content-type': 'text/html', 'speculation-rules': '"/rules"' }, body: 'Hi' },
    '/rules': {
      headers: { 'content-type': 'application/speculationrules+json' },
      body: JSON.stringify({ prefetch: [{ urls: ['/private'] }] }),
    },
  });
  await crawl([site.origin], { requestHandler: () => sleep(1200) });
  const paths = site.requests.map(({ url }) => url).filter((url) => url !== '/favicon.ico');
  expect(paths).toEqual(['/robots.txt', '/', '/rules']);
});

test('pop-ups, workers and frames from another site are judged', async () => {
  const routes = { '/robots.txt': BLOCKING };
  const site = await serve(routes);
  const both = (call, name) => `${call}('/private/${name}');${call}('/open/${name}');`;
  Object.assign(routes, {
    '/': html(`<iframe src="http://localhost:${site.port}/frame"></iframe>
      <script>${both('open', 'pop')}navigator.serviceWorker.register('/worker.js')</script>`),
    '/frame': html(`<script>${both('fetch', 'frame')}</script>`),
    '/worker.js': script(both('fetch', 'worker')),
  });
  const paths = (start) =>
    site.requests.map(({ url }) => url).filter((url) => url.startsWith(start));
  const requestHandler = () => vi.waitUntil(() => paths('/open').length >= 3, 10_000);
  await crawl([site.origin], { requestHandler, maxRequestRetries: 0 });
  expect(paths('/open').sort()).toEqual(['/open/frame', '/open/pop', '/open/worker']);
  expect(paths('/private')).toEqual([]);
});
