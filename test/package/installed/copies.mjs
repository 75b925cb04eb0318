// Run beside an installed copy: `import` and `require` load two builds, which must work as one.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const names = Object.keys(require('robotskit/package.json').exports)
  .filter((entry) => !entry.endsWith('.json'))
  .map((entry) => `robotskit${entry.slice(1)}`);

const [imported, required] = [{}, {}];
for (const name of names) {
  const [esm, cjs] = [await import(name), require(name)];
  assert.notEqual(Object.keys(esm).length, 0, name);
  assert.deepEqual(Object.keys(cjs).sort(), Object.keys(esm), name);
  Object.assign(imported, esm);
  Object.assign(required, cjs);
}
assert.notEqual(imported.parse, required.parse);

const errors = Object.keys(imported).filter((name) => name.endsWith('Error'));
const FILE = `User-agent: *
Disallow: /cart
Allow: /cart/open

User-agent: Googlebot
User-agent: bingbot
User-agent: Yandex
Disallow: /*.pdf$
Crawl-delay: 3`;
const URLS = ['/cart', '/cart/open', '/a.pdf'].map((path) => `https://example.com${path}`);
const agents = ['Googlebot', 'bingbot', 'YandexBot', 'CCBot'];
const LOG = agents
  .map((agent) => `::1 - - [10/Oct/2025:13:55:36 +0000] "GET /cart HTTP/1.1" 200 5 "-" "${agent}"`)
  .join('\n');

/** What one build makes of objects that came from `maker`. */
async function results(maker, user) {
  const url = 'https://example.com/robots.txt';
  const robots = maker.parse(FILE, { url });
  const files = [200, 503].map((status) => maker.fromResponse({ url, status, body: FILE }));
  const found = [];
  for (const file of [robots, ...files, () => robots]) {
    const urls = maker.readUrls(URLS.join('\n'));
    for await (const row of user.checkUrls(file, urls, { agents })) found.push(row);
  }
  const logs = [{ name: 'access.log', chunks: [Buffer.from(LOG)] }];
  return [
    found,
    [robots, ...files].map((file) => user.summarize(file)),
    await user.replayLogs(logs, { robots, draft: maker.parse('User-agent: *\nDisallow: /') }),
    user.pageRules(
      { html: '<meta name="robots" content="noindex">', robots, url: URLS[0] },
      'CCBot',
    ),
  ];
}

for (const [ours, theirs] of [
  [imported, required],
  [required, imported],
]) {
  assert.throws(() => theirs.parse('').isAllowed('no URL'), ours.UrlError);
  assert.throws(() => theirs.generate({ rules: 1 }), ours.ConfigError);
  for (const made of errors) {
    const error = Object.create(theirs[made].prototype);
    assert.deepEqual(
      errors.filter((name) => error instanceof ours[name]),
      [made],
    );
  }
  assert.deepEqual(await results(theirs, ours), await results(ours, ours));
}
