import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { hasApache, NO_APACHE, startApache } from '../../test/apache.js';
import { hasNginx, NO_NGINX, startNginx } from '../../test/nginx.js';
import { visit } from '../../test/visit.js';
import { parse } from '../index.ts';
import { generate, noindexSnippets } from './index.ts';

// biome-ignore format: a table
const PATTERNS = [
  '/drafts/', '/*.pdf$', '/*?print=', '/exact$', '/find?$', '/café', '/a b', '/x*y*z$', '*/tmp/*',
  '/slash%2F', '/$host;(a\\|b)[c]+', `/q"'}`, '/back\\', '/--><b>', '/100%',
];
// biome-ignore format: a table
const PATHS = [
  '/', '/drafts', '/drafts/', '/drafts/a?b', '/Drafts/', '/en/drafts/', '/%64rafts/', '/a.pdf', '/a.pdf?x',
  '/aXpdf', '/a?f=b.pdf', '/a?print=1', '/a%3Fprint=1', '/a?x&print=1', '/exact', '/exact?', '/exactly',
  '/find?', '/find', '/find?q', '/caf%C3%A9s', '/caf%c3%a9', '/CAF%C3%A9', '/a%20b', '/a+b', '/xyz', '/xzyz',
  '/xzy', '/xyza', '/tmp/', '/a/tmp/b', '/slash%2F', '/slash/', '/$host;(a|b)[c]+', '/$host;ac', "/q%22'%7D",
  '/--%3E%3Cb%3E', '/100%25',
];

/** Each X-Robots-Tag line of the response, since a crawler's name counts only within its line. */
async function tagsAt(port, path) {
  const [response] = await once(get({ host: '127.0.0.1', port, path, agent: false }), 'response');
  return response.resume().headersDistinct['x-robots-tag'] ?? [];
}

async function expectMarksOnlyMatches(port) {
  const robots = parse(generate({ rules: { disallow: PATTERNS } }).text);
  for (const path of PATHS) {
    const isMarked = (await tagsAt(port, path)).includes('noindex');
    expect(isMarked, path).toBe(!robots.isAllowed(path, 'Googlebot'));
  }
}

/** The snippet, divided as its comments say. */
function nginxParts(noindex) {
  const [http, server] = noindexSnippets({ noindex }).nginx.split(/# In the server block.*/);
  return { http, server, header: /^add_header.*/m.exec(http)[0] };
}

test('nginx sends the header for just the URLs that the patterns match', async ({ skip }) => {
  skip(!hasNginx, NO_NGINX);
  const { http, server } = nginxParts(PATTERNS);
  const { port } = await startNginx({ http, server: `${server} return 200;` });
  await expectMarksOnlyMatches(port);
});

test.for(['http', 'server', 'location'])(
  'nginx keeps HSTS and CSP that are set in %s',
  async (block, { skip }) => {
    skip(!hasNginx, NO_NGINX);
    const { http, server, header } = nginxParts('/drafts/');
    const security = `add_header Strict-Transport-Security max-age=9; add_header Content-Security-Policy sandbox;`;
    const own = (name) => (name === block ? security + (name === 'http' ? '' : header) : '');
    const { port } = await startNginx({
      http: own('http') + http,
      server: `${server} ${own('server')} location / { try_files /none /app; }
        location = /app { ${own('location')} return 200; }`,
    });
    const kept = { 'strict-transport-security': 'max-age=9', 'content-security-policy': 'sandbox' };
    const [draft, home] = [await visit(port, '/drafts/a'), await visit(port, '/')];
    expect(draft.headers).toMatchObject({ ...kept, 'x-robots-tag': 'noindex' });
    expect(home.headers).toMatchObject(kept);
    expect(home.headers).not.toHaveProperty('x-robots-tag');
  },
);

test('nginx marks no other site that it serves', async ({ skip }) => {
  skip(!hasNginx, NO_NGINX);
  const { http, server } = nginxParts('/');
  const { port } = await startNginx({
    http,
    server: `${server} return 200;`,
    otherServer: 'server_name other.test; return 200;',
  });
  const tagOf = async (host) => (await visit(port, '/', { host })).headers['x-robots-tag'];
  expect([await tagOf('this.test'), await tagOf('other.test')]).toEqual(['noindex', undefined]);
});

test('Apache marks just the URLs that match, for every crawler, and keeps other headers', async ({
  skip,
}) => {
  skip(!hasApache, NO_APACHE);
  const { port } = await startApache({
    main: 'Header always set Strict-Transport-Security max-age=9',
    virtualHost: `Header always set X-Robots-Tag "bingbot: nofollow"
      ${noindexSnippets({ noindex: PATTERNS }).apache}`,
  });
  await expectMarksOnlyMatches(port);
  expect(await tagsAt(port, '/drafts/')).toEqual(['bingbot: nofollow', 'noindex']);
  expect((await visit(port, '/drafts/')).headers['strict-transport-security']).toBe('max-age=9');
});

test("a pattern stays text in Apache's config and in a page", () => {
  const { apache, meta } = noindexSnippets({ noindex: '/$a"\\*--><b>$' });
  expect(apache).toContain(String.raw`m#^\S+ /\x24a%22\x5c\S*--(?i:%3E)(?i:%3C)b(?i:%3E) #"`);
  expect(meta.match(/[<>]/g).join('')).toBe('<<>><>');
});
