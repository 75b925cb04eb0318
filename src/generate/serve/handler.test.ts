import { getRequestListener } from '@hono/node-server';
import fc from 'fast-check';
import { Hono } from 'hono';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkProperty } from '../../../test/property.js';
import { startSite } from '../../../test/servers.js';
import { visit } from '../../../test/visit.js';
import { parse } from '../../index.ts';
import { generate, robotsHandler } from '../index.ts';

const site = 'https://example.com';
const config = { site, rules: { disallow: '/admin/' }, noindex: ['/drafts/', '/*.pdf$', '/café'] };
const stagingHosts = ['Staging.example.com.', '*.vercel.app', 'pr-*.example.com', '[::1]:8443'];
const ask = (handler, { method, ...headers } = {}) =>
  handler(new Request(`${site}/robots.txt`, { method, headers }));
const isStaging = (handler, headers) =>
  ask(handler, headers).headers.get('cache-control') === 'no-store';

test('serves the generated file, and its headers alone for HEAD', async () => {
  const commented = { ...config, comment: 'café' };
  const handler = robotsHandler(commented, { maxAge: 60 });
  const { text } = generate(commented);
  expect(await ask(handler).text()).toBe(text);
  const head = ask(handler, { method: 'HEAD' });
  expect(head.body).toBeNull();
  expect(Object.fromEntries(head.headers)).toEqual({
    'content-type': 'text/plain; charset=utf-8',
    'content-length': String(Buffer.byteLength(text)),
    'cache-control': 'public, max-age=60',
    etag: ask(handler).headers.get('etag'),
  });
  const refusal = ask(handler, { method: 'POST' });
  expect([refusal.status, refusal.headers.get('allow')]).toEqual([405, 'GET, HEAD']);
});

test('answers 304 only to the tag of the file that this host gets', () => {
  const handler = robotsHandler(config, { stagingHosts });
  const etag = ask(handler).headers.get('etag');
  const statusFor = (tags, more) => ask(handler, { 'if-none-match': tags, ...more }).status;
  for (const tags of [etag, `W/${etag}`, `"a", W/${etag} ,"b"`, '*']) {
    expect(statusFor(tags)).toBe(304);
  }
  expect(statusFor('"other"')).toBe(200);
  expect(statusFor(etag, { host: 'a.vercel.app' })).toBe(200);
});

test.each([
  ['STAGING.example.com.:3000', true],
  ['a.b.vercel.app', true],
  ['pr-12.example.com', true],
  ['[::1]:8443', true],
  ['[::1]:8444', false],
  ['example.com', false],
  ['www.example.com', false],
  ['vercel.app', false],
  ['a.vercel.app.example.com', false],
  ['example.com/a.vercel.app', false],
  ['', false],
])('host %j is staging: %s', async (host, closed) => {
  const response = ask(robotsHandler(config, { stagingHosts }), { host });
  expect(parse(await response.text()).isAllowed('/', 'Googlebot')).toBe(!closed);
  expect(response.headers.get('cache-control')).toBe(closed ? 'no-store' : 'private, max-age=3600');
});

test('host patterns match as the obvious regular expression does', () => {
  const word = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
  checkProperty(200, [word('a', 'b.a', '*'), word('a', 'b.a')], (pattern, name) => {
    const handler = robotsHandler({ site }, { stagingHosts: `${pattern}x.test` });
    const obvious = new RegExp(`^${pattern.replaceAll('.', '\\.').replaceAll('*', '.*')}$`);
    expect(isStaging(handler, { host: `${name}x.test` })).toBe(obvious.test(name));
  });
});

test('X-Forwarded-Host counts only with trustProxy', () => {
  const headers = { 'x-forwarded-host': 'a.vercel.app, inner' };
  expect(isStaging(robotsHandler(config, { stagingHosts }), headers)).toBe(false);
  expect(isStaging(robotsHandler(config, { stagingHosts, trustProxy: true }), headers)).toBe(true);
});

test('without a site, a wildcard never closes www', () => {
  const handler = robotsHandler({}, { stagingHosts: ['*.example.com', 'www.test.example.com'] });
  const hosts = ['a.example.com', 'WWW.example.com', 'www.test.example.com'];
  expect(hosts.map((host) => isStaging(handler, { host }))).toEqual([true, false, true]);
});

test.each([
  [config, { stagingHosts: ['a.test', '*.example.com'] }, /^stagingHosts\[1\].*www\.example\.com/],
  [config, { stagingHosts: 'EXAMPLE.com.:443' }, /is production/],
  [{ site: 'https://www.example.com' }, { stagingHosts: 'example.com' }, /is production/],
  [{ sitemap: `${site}/map.xml` }, { stagingHosts: '*.com' }, /going by "sitemap"/],
  [{}, { stagingHosts: '*.*' }, /every host/],
  [{}, { stagingHosts: 'https://a.test' }, /no scheme/],
  [{}, { stagingHosts: '.a.test' }, /write one host/],
  [{}, { stagingHosts: [undefined] }, /a list of hosts/],
  [{}, { stagingHost: 'a.test' }, /^stagingHost: the options are/],
  [{}, { staging: 'noindex' }, /without "stagingHosts"/],
  [{}, { maxAge: -1 }, /^maxAge/],
  [{ stagingHosts }, {}, /second argument/],
  [{ rules: { disallow: 'admin' } }, {}, /^rules.disallow/],
])('refuses %j with %j at start-up', (bad, options, message) => {
  expect(() => robotsHandler(bad, options)).toThrow(message);
});

test('prints the warnings once, at start-up', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  ask(robotsHandler({ preset: 'closed' }));
  const { warnings } = generate({ preset: 'closed' });
  expect(warn.mock.calls).toEqual([[`robotskit: ${warnings[0]}`]]);
  warn.mockRestore();
});

test('marks matching URLs, however long, even where headers are read-only', () => {
  const { withNoindex } = robotsHandler(config);
  const isMarked = (path) =>
    withNoindex(new Request(site + path), Response.redirect(site)).headers.has('x-robots-tag');
  const long = 'é'.repeat(20_000);
  const marked = ['/drafts/a', '/%64rafts/', '/caf%c3%a9', `/drafts/${long}`, `/${long}.pdf`];
  expect(marked.filter((path) => !isMarked(path))).toEqual([]);
  expect(['/', '/a.pdf?x', '/%', `/${long}`].filter(isMarked)).toEqual([]);
});

test('works in Hono, with staging marked instead of closed', async () => {
  const robots = robotsHandler(config, { stagingHosts, staging: 'noindex' });
  const app = new Hono();
  app.use(async (c, next) => {
    await next();
    c.res = robots.withNoindex(c.req.raw, c.res);
  });
  app.all('/robots.txt', (c) => robots(c.req.raw));
  app.get('*', (c) => c.text('page', 200, { 'x-robots-tag': 'bingbot: nofollow' }));
  const { port } = await startSite(getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  const staging = { host: 'pr-1.example.com' };
  const headers = { 'cache-control': 'no-store', 'x-robots-tag': 'noindex' };
  const { text } = generate(config);
  expect(await visit(port, '/robots.txt', staging)).toMatchObject({ body: text, headers });
  const tagOf = async (...request) => (await visit(port, ...request)).headers['x-robots-tag'];
  expect(await tagOf('/', staging)).toBe('noindex, bingbot: nofollow');
  expect(await tagOf('/drafts/a')).toBe('noindex, bingbot: nofollow');
  expect(await tagOf('/')).toBe('bingbot: nofollow');
});

test('start-up prints no notes, and each warning once', () => {
  const printed = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const config = { block: 'ai-training', rules: { disallow: '/*.css' } };
  expect(generate(config).notes).not.toEqual([]);
  robotsHandler(config);
  robotsHandler(config);
  expect(printed.mock.calls).toEqual([[expect.stringContaining('cannot render')]]);
});

test("the project's config is served as the command reads it", async () => {
  const project = { site: 'https://example.com', lint: {}, generate: { sitemap: '/map.xml' } };
  const response = robotsHandler(project)(new Request('https://example.com/robots.txt'));
  expect(await response.text()).toContain('Sitemap: https://example.com/map.xml');
  expect(() => robotsHandler(project, { stagingHosts: '*.com' })).toThrow('production');
  expect(() => robotsHandler({ ...project, noindex: '/a' })).toThrow('Move it inside');
});
