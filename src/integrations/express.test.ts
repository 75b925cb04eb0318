import express from 'express';
import { expect, test } from 'vitest';
import { lacksFrameworks, NO_FRAMEWORKS, requireFramework } from '../../test/frameworks.js';
import { startSite } from '../../test/servers.js';
import { visit } from '../../test/visit.js';
import { generate } from '../generate/index.ts';
import { robots } from './express.ts';

const config = { rules: { disallow: '/admin/' }, noindex: '/drafts/' };
const { text } = generate(config);
const stagingHosts = 'staging.example.com';

async function startApp(options, trustProxy = false, createApp = express) {
  const app = createApp().set('trust proxy', trustProxy).use(robots(config, options));
  app.get('/drafts/own', (_, response) => response.set('X-Robots-Tag', 'nofollow').send('own'));
  app.use((_, response) => response.set('Cache-Control', 'public, max-age=9').send('page'));
  return (await startSite(app)).port;
}

test('serves the file by host, with HEAD, 304 and 405', async () => {
  const port = await startApp({ stagingHosts });
  const { body, headers } = await visit(port, '/robots.txt?a');
  expect(body).toBe(text);
  const again = (more) => visit(port, '/robots.txt', more);
  expect((await again({ host: stagingHosts })).body).toMatch(/^Disallow: \/$/m);
  expect((await again({ method: 'HEAD' })).headers['content-length']).toBe(`${text.length}`);
  expect((await again({ 'if-none-match': headers.etag })).status).toBe(304);
  expect((await again({ method: 'TRACE' })).status).toBe(405);
  expect((await visit(port, '/robots.txt.bak')).body).toBe('page');
});

test.each([
  [false, undefined, false],
  ['loopback', undefined, true],
  ['loopback', false, false],
  [false, true, true],
])('trust proxy %s, trustProxy %s: forwarded host counts: %s', async (app, trustProxy, counts) => {
  const port = await startApp({ stagingHosts, trustProxy }, app);
  const { body } = await visit(port, '/robots.txt', { 'x-forwarded-host': stagingHosts });
  expect(body !== text).toBe(counts);
});

test.for([4, 5])(
  'Express %s tells staging by its port, behind a proxy',
  async (version, { skip }) => {
    skip(version === 4 && lacksFrameworks, NO_FRAMEWORKS);
    const createApp = version === 4 ? requireFramework('express') : express;
    const options = { stagingHosts: 'example.org:8443' };
    const isClosed = async (trustProxy, headers) => {
      const port = await startApp(options, trustProxy, createApp);
      return (await visit(port, '/robots.txt', headers)).body !== text;
    };
    for (const headers of [
      { 'x-forwarded-host': 'example.org:8443' },
      { 'x-forwarded-host': 'example.org:8443, inner.example' },
      { 'x-forwarded-host': 'example.org', 'x-forwarded-port': '8443' },
      { host: 'example.org', 'x-forwarded-port': '8443' },
    ]) {
      expect([await isClosed('loopback', headers), await isClosed(false, headers)]).toEqual([
        true,
        false,
      ]);
    }
    expect(
      await isClosed(1, { 'x-forwarded-host': 'example.org', 'x-forwarded-port': '443' }),
    ).toBe(false);
  },
);

test("marks pages, keeps the app's tag, and keeps staging out of caches", async () => {
  const port = await startApp({ stagingHosts, staging: 'noindex' });
  const marksOf = async (...request) => {
    const { headers } = await visit(port, ...request);
    return [headers['x-robots-tag'], headers['cache-control']];
  };
  expect(await marksOf('/')).toEqual([undefined, 'public, max-age=9']);
  expect(await marksOf('/drafts/a')).toEqual(['noindex', 'public, max-age=9']);
  expect(await marksOf('/drafts/own')).toEqual(['noindex, nofollow', undefined]);
  expect(await marksOf('/', { host: stagingHosts })).toEqual(['noindex', 'no-store']);
});

test('works in node:http, whatever the URL', async () => {
  const middleware = robots(config);
  const { port } = await startSite((request, response) =>
    middleware(request, response, () => response.writeHead(200, { 'X-Robots-Tag': 'own' }).end()),
  );
  expect((await visit(port, '/robots.txt')).body).toBe(text);
  const tagOf = async (path) => (await visit(port, path)).headers['x-robots-tag'];
  expect(await tagOf(`/drafts/${'{'.repeat(9000)}`)).toBe('noindex, own');
  for (const path of ['*', '//', '/%zz']) expect(await tagOf(path)).toBe('own');
  expect((await visit((await startSite(middleware)).port, '/')).status).toBe(404);
});
