const { exports: entryPoints } = require('robotskit/package.json');
const verdicts = require('./verdicts.cjs');

test('packages that depend on robots-parser get the verdicts of robotskit', async () => {
  expect(await verdicts()).toEqual({ simplecrawler: ['/c'], crawlee: ['/c'], compat: ['/c'] });
});

test.each(Object.keys(entryPoints).filter((entry) => !entry.endsWith('.json')))(
  'entry %s loads',
  (entry) => {
    expect(Object.keys(require(`robotskit${entry.slice(1)}`))).not.toEqual([]);
  },
);

test('code that is loaded on demand loads', async () => {
  const urls = [];
  const xml = '<urlset><url><loc>https://example.com/</loc></url></urlset>';
  const gzip = require('node:zlib').gzipSync(xml);
  for await (const { url } of require('robotskit/sitemap').readSitemap(gzip)) urls.push(url);
  expect(urls).toEqual(['https://example.com/']);
});

test('the client fetches', async () => {
  const server = require('node:http').createServer((_, response) => response.end('# hello'));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { createClient } = require('robotskit/client');
  const client = createClient({ userAgent: 'FooBot', allowPrivateNetwork: true });
  try {
    const response = await client.fetch(`http://127.0.0.1:${server.address().port}/`);
    expect(await response.text()).toBe('# hello');
  } finally {
    server.close().closeAllConnections();
  }
});
