import { expect, test } from 'vitest';
import { robotskit } from '../../test/cli.js';
import { freePort } from '../../test/redis.js';
import { startProxy, startSite } from '../../test/servers.js';
import { proxyFor } from './proxy-variables.ts';

const isDirect = (url, exceptions) =>
  proxyFor(new URL(url), { all_proxy: 'proxy:3128', NO_PROXY: exceptions }) === undefined;

test.for([
  ['staging.name.test', 'name.test', true],
  ['name.test', '.name.test', true],
  ['aname.test', 'name.test', false],
  ['name.test.', 'name.test', true],
  ['name.test', 'NAME.test.', true],
  ['name.test', 'a b name.test', true],
  ['name.test', 'a, *', false],
  ['name.test', '*', true],
  ['name.test', '', false],
  ['127.0.0.1', '127.0.0.0/8', true],
  ['127.0.0.1', '0.0.1', false],
  ['127.0.0.1', '127.0.0.1/33', false],
  ['127.0.0.1', 'localhost', false],
  ['[::1]', '::1', true],
])('as curl: %s with no_proxy=%s goes direct: %s', ([host, exceptions, expected]) => {
  expect(isDirect(`http://${host}/`, exceptions)).toBe(expected);
});

test.for([
  ['a.name.test', '*.name.test', true],
  ['name.test', 'name.test:443', true],
  ['name.test:8443', 'name.test:443', false],
  ['[::1]', '[::1]', true],
  ['[fd00::5]', 'fd00::/8', true],
])('beyond curl: %s with no_proxy=%s goes direct: %s', ([host, exceptions, expected]) => {
  expect(isDirect(`https://${host}/`, exceptions)).toBe(expected);
});

test.for([
  [{ https_proxy: 'proxy:3128' }, 'http://proxy:3128'],
  [{ https_proxy: 'me:pw@proxy' }, 'http://me:pw@proxy:1080'],
  [{ https_proxy: 'https://a', HTTPS_PROXY: 'https://b' }, 'https://a'],
  [{ https_proxy: '', ALL_PROXY: 'http://b' }, 'http://b'],
  [{ http_proxy: 'http://a' }, undefined],
])('with %j, https goes through %s', ([env, proxy]) => {
  expect(proxyFor(new URL('https://name.test/'), env)).toBe(proxy);
});

test('a command tunnels through https_proxy=host:port, unless a range excepts the site', async () => {
  const [{ port }, proxy] = [await startSite(), await startProxy()];
  const args = ['check', `https://127.0.0.1:${port}/`];
  const env = { https_proxy: `127.0.0.1:${proxy.port}` };
  await robotskit(args, { env });
  await robotskit(args, { env: { ...env, no_proxy: '127.0.0.0/8' } });
  expect(proxy.requests).toMatchObject([{ method: 'CONNECT', url: `127.0.0.1:${port}` }]);
});

test.for(['check', 'lint', 'audit'])(
  '%s blames a dead proxy, and not the site',
  async (command) => {
    const env = { http_proxy: `127.0.0.1:${await freePort()}` };
    const { code, stderr } = await robotskit([command, (await startSite()).origin], { env });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/the proxy 127\S+ failed/)]);
  },
);
