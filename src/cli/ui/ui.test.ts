import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { robotskit } from '../../../test/cli.js';
import { redirect, startSite } from '../../../test/servers.js';
import { startUi } from '../../../test/ui-server.js';

const RULES = 'User-agent: *\nDisallow: /a\n';

/** `fetch` would not send another Host, or a path as written. */
async function send({ port }, path, { method = 'GET', headers = {}, body = '' } = {}) {
  const response = await new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, path, method, headers }, resolve)
      .on('error', reject)
      .end(body);
  });
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function ask(ui, route, body = '', changes = {}) {
  const all = { origin: ui.origin, authorization: `Bearer ${ui.token}`, ...changes };
  const headers = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
  const answer = await send(ui, `/api/${route}`, { method: 'POST', headers, body });
  const isJson = answer.headers['content-type'].includes('json');
  const { file, error } = isJson ? JSON.parse(answer.body) : {};
  return { status: answer.status, file, error, bytes: file && Buffer.from(file.base64, 'base64') };
}

test('serves the page under its policy, without the token, and no other file', async () => {
  const ui = await startUi([], { files: { 'secret.txt': 'secret' } });
  const { headers, body } = await send(ui, '/');
  expect(headers['content-security-policy']).toMatch(
    /^default-src 'none'.*frame-ancestors 'none'$/,
  );
  expect(body).not.toContain(ui.token);
  const script = await send(ui, /src="\.([^"]+)"/.exec(body)[1]);
  expect(script.headers['content-type']).toContain('javascript');
  expect(script.headers['content-security-policy']).toBe(headers['content-security-policy']);
  for (const path of ['/secret.txt', '/../index.js', '/%2e%2e/index.js', '/..%2findex.js']) {
    expect((await send(ui, path)).status, path).toBeOneOf([400, 404]);
  }
  for (const name of [
    'secret.txt',
    join(ui.cwd, 'secret.txt'),
    `file://${ui.cwd}/secret.txt`,
    '-',
    '',
  ]) {
    expect((await ask(ui, 'fetch', name)).error, name).toContain('is not a site');
  }
  expect((await ask(ui, 'fetch', 'x'.repeat(9000))).status).toBe(413);
});

test('answers only its own page', async () => {
  const site = await startSite({ '/robots.txt': RULES });
  const [ui, other] = await Promise.all([startUi(['-'], { input: RULES }), startUi()]);
  for (const changes of [
    { authorization: undefined },
    { authorization: `Bearer ${other.token}` },
    { origin: undefined },
    { origin: 'null' },
    { origin: other.origin },
    { host: `rebound.test:${ui.port}`, origin: `http://rebound.test:${ui.port}` },
  ]) {
    expect((await ask(ui, 'source', '', changes)).status).toBe(403);
    expect((await ask(ui, 'fetch', site.origin, changes)).status).toBe(403);
  }
  expect(site.requests).toEqual([]);
  expect(`${(await ask(ui, 'source')).bytes}`).toBe(RULES);
  expect(`${(await ask(ui, 'fetch', site.origin)).bytes}`).toBe(RULES);
});

test('gives the named file whole, byte for byte, as it is now', async () => {
  const bytes = Buffer.from(`# caf\xe9\r\n${RULES.repeat(30_000)}`, 'latin1');
  const ui = await startUi(['robots.txt'], { files: { 'robots.txt': bytes } });
  expect((await ask(ui, 'source')).bytes.equals(bytes)).toBe(true);
  writeFileSync(join(ui.cwd, 'robots.txt'), RULES);
  expect(`${(await ask(ui, 'source')).bytes}`).toBe(RULES);
});

test('gives a site’s file whole or not at all', async () => {
  const body = RULES.repeat(30_000);
  const routes = { '/robots.txt': body };
  const { origin } = await startSite(routes);
  const ui = await startUi([origin]);
  expect((await ask(ui, 'source')).bytes.length).toBe(body.length);
  routes['/robots.txt'] = RULES.repeat(200_000);
  expect((await ask(ui, 'fetch', origin)).error).toContain('over the limit of 5 MB');
  const statuses = [200, 503];
  routes['/robots.txt'] = (_, response) => response.writeHead(statuses.shift()).end(body);
  expect((await ask(ui, 'fetch', origin)).error).toContain('answered 503');
});

test('trusts a typed host for that request only', async () => {
  const inner = await startSite({ '/robots.txt': RULES });
  const outer = await startSite({ '/robots.txt': redirect(`${inner.origin}/robots.txt`) });
  const ui = await startUi([inner.origin]);
  expect((await ask(ui, 'fetch', inner.origin)).status).toBe(200);
  const before = inner.requests.length;
  const { error } = await ask(ui, 'fetch', `localhost:${outer.port}`);
  expect(error).toContain('redirects to a private address');
  expect(inner.requests).toHaveLength(before);
});

test('sends credentials only to the origin on the command line', async () => {
  const [own, other] = [await startSite({ '/robots.txt': RULES }), await startSite()];
  const ui = await startUi([own.origin, '--user', 'a:b', '--header', 'X-Key: 1']);
  await ask(ui, 'fetch', own.origin);
  await ask(ui, 'fetch', other.origin);
  const sent = ({ requests }) =>
    requests.map(({ headers }) => [headers.authorization, headers['x-key']]);
  expect(sent(own).at(-1)).toEqual(['Basic YTpi', '1']);
  expect(sent(other)).toEqual([[undefined, undefined]]);
});

test('takes a missing file for an answer, and an outage for an error', async () => {
  const [missing, down] = [await startSite(), await startSite({ '/robots.txt': { status: 503 } })];
  const ui = await startUi();
  expect((await ask(ui, 'fetch', missing.origin)).file.fetch.result).toBe('unavailable');
  expect((await ask(ui, 'fetch', down.origin)).error).toContain('answered 503');
});

test('moves on from a default port that is taken, but not from a chosen one', async () => {
  const first = await startUi([], { flags: ['--no-open'] });
  const second = await startUi([], { flags: ['--no-open'] });
  expect(Number(first.port)).toBeGreaterThanOrEqual(9309);
  expect(second.port).not.toBe(first.port);
  const { stderr, code } = await robotskit(['ui', '--port', first.port]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('it is in use')]);
});

test.each([
  [['robots.txt'], 'there is no such file'],
  [['--user', 'a:b'], 'go to one site only'],
])('refuses to start with %j', async (args, message) => {
  const { stderr, code } = await robotskit(['ui', ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
