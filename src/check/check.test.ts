import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { robotskit } from '../../test/cli.js';
import { startSite } from '../../test/servers.js';
import { parse } from '../match/robots.ts';
import { checkUrls, fromResponse, MixedSitesError, readUrls, summarize } from './index.ts';

const RULES = 'User-agent: *\nDisallow: /admin/\n';
const url = 'https://example.com/robots.txt';
const agents = ['Googlebot'];

async function all(rows) {
  const list = [];
  for await (const row of rows) list.push(row);
  return list;
}

describe('fromResponse', () => {
  test.for([
    [200, RULES, 'rules', [false, false, false]],
    [200, '', 'rules', [true, true, true]],
    [200, '<!doctype html><p>Sign in', 'other-content', [true, true, true]],
    [202, '', 'locked', [true, true, true]],
    [403, RULES, 'locked', [true, true, true]],
    [404, RULES, 'missing', [true, true, true]],
    [429, '', 'outage', [false, true, false]],
    [503, '', 'outage', [false, true, false]],
  ])(
    'reads a %i with %j as the command reads the live site',
    async ([status, body, state, verdicts]) => {
      const { origin } = await startSite({ '/robots.txt': { status, body } });
      const file = fromResponse({ url: `${origin}/robots.txt`, status, body });
      const agents = ['Googlebot', 'YandexBot', 'FooBot'];
      expect(file.state).toBe(state);
      expect(agents.map((agent) => file.isAllowed('/admin/', agent))).toEqual(verdicts);

      const flags = [...agents.flatMap((agent) => ['-a', agent]), '-f', 'json'];
      const printed = async (target) =>
        JSON.parse((await robotskit(['check', target, ...flags])).stdout);
      const plain = (rows) => JSON.parse(JSON.stringify(rows.map(({ fetch: _, ...row }) => row)));
      const rows = await all(checkUrls(file, [`${origin}/admin/`], { agents }));
      expect(plain(rows)).toEqual(plain(await printed(`${origin}/admin/`)));
      expect(plain(summarize(file, { agents }).rows)).toEqual(plain(await printed(origin)));
    },
  );

  test.for(
    [
      undefined,
      { Location: '/elsewhere' },
      new Headers({ location: '/elsewhere' }),
      [['LOCATION', '/elsewhere']],
    ].map((headers) => ({ headers })),
  )('gives no verdict for a redirect, with $headers', ({ headers }) => {
    const file = fromResponse({ url, status: 301, headers });
    expect(file.explain('/a', 'Googlebot')).toMatchObject({ allowed: null, reason: 'redirect' });
    expect(() => file.isAllowed('/a', 'Googlebot')).toThrow('is a redirect');
    expect(summarize(file, { agents }).rows[0].access).toBe(null);
  });

  test.for([
    [{ status: '200', body: '' }, 'as a number'],
    [{ status: 200 }, 'needs the body'],
    [{ status: 200, body: new Response(RULES).body }, 'needs the body'],
    [{ status: 200, body: null }, 'needs the body'],
    [{ status: 404, url: 'https://example.com/page' }, 'not a site'],
    [{ status: 301, headers: ['Location', '/x'] }, 'pairs'],
    [{ status: 301, headers: [{ name: 'Location', value: '/x' }] }, 'pairs'],
    [
      { status: 200, headers: { 'transfer-encoding': 'chunked' }, body: 'a\r\nUser-agent' },
      'chunks',
    ],
    [{ status: 304 }, 'A 304'],
    [{ status: 200, headers: { 'content-encoding': 'gzip' }, body: gzipSync(RULES) }, 'compressed'],
  ])('refuses what would read as an empty file: case %#', ([response, cause]) => {
    expect(() => fromResponse({ url, ...response })).toThrow(cause);
  });

  test('a part of the file is no file, and another site’s URL is refused', () => {
    const headers = { 'content-range': 'bytes 0-13/99' };
    const part = fromResponse({ url, status: 206, headers, body: 'User-agent: *\n' });
    expect([part.isDoubtful, part.isAllowed('/a', 'Googlebot')]).toEqual([true, false]);
    const short = { url, status: 200, headers: { 'content-length': 32 }, body: Buffer.from(RULES) };
    expect(fromResponse(short).state).toBe('rules');
    expect(fromResponse({ ...short, body: short.body.subarray(0, 14) }).state).toBe('no-answer');
    expect(() => fromResponse({ url, status: 404 }).isAllowed('https://other.example/')).toThrow(
      expect.objectContaining({ code: 'out-of-scope' }),
    );
  });
});

describe('checkUrls', () => {
  test('gives the verdicts of parse, in order, for every form of file and list', async () => {
    const paths = fc.array(fc.stringMatching(/^\/(admin\/|[a-c]){0,3}$/), { maxLength: 30 });
    const forms = [RULES, Buffer.from(RULES), parse(RULES), async () => RULES];
    await fc.assert(
      fc.asyncProperty(paths, fc.constantFrom(...forms), async (list, file) => {
        const expected = list.map((path) => [path, parse(RULES).isAllowed(path, 'Googlebot')]);
        const streamed = (async function* () {
          yield* list;
        })();
        for (const urls of [list, list.map((url) => ({ url })), streamed]) {
          const rows = await all(checkUrls(file, urls, { agents, site: 'example.com' }));
          expect(rows.map(({ url, allowed }) => [url, allowed])).toEqual(expected);
        }
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  test('streams an endless list', async () => {
    function* endless() {
      for (;;) yield '/admin/';
    }
    const rows = checkUrls(RULES, endless(), { agents })[Symbol.asyncIterator]();
    expect((await rows.next()).value).toMatchObject({ allowed: false });
  });

  test('a parsed file keeps its site, and that it was too large for Yandex', async () => {
    const robots = parse(RULES + '#\n'.repeat(300_000), { url });
    const urls = ['/admin/', 'https://other.example/'];
    expect(await all(checkUrls(robots, urls, { agents: ['YandexBot'] }))).toMatchObject([
      { allowed: true, reason: 'void' },
      { allowed: null, reason: 'out-of-scope' },
    ]);
  });

  test('reports what it cannot judge, and shows no password', async () => {
    const codes = [];
    const urls = ['nonsense', 'me:secret@example.com/a', 'https://me:secret@example.com/admin/'];
    const onUnjudged = ({ row, code }) => codes.push([row, code]);
    const rows = await all(checkUrls(RULES, urls, { agents, onUnjudged }));
    expect(rows.map(({ allowed }) => allowed)).toEqual([null, null, false]);
    expect(codes).toEqual([
      [1, 'invalid-url'],
      [2, 'unreadable-password'],
    ]);
    expect(JSON.stringify(rows)).not.toContain('secret');
  });

  test('stops loading when the caller stops, or a load fails', async () => {
    const urls = Array.from({ length: 3000 }, (_, i) => `https://${i}.example/`);
    for (const fails of [false, true]) {
      let loads = 0;
      const load = async () => {
        if (++loads === 1 && fails) throw new Error('no store');
        await setImmediate();
        return RULES;
      };
      const rows = checkUrls(load, urls, { agents })[Symbol.asyncIterator]();
      await (fails ? expect(rows.next()).rejects.toThrow('no store') : rows.next());
      await rows.return();
      const atTheStop = loads;
      for (let turn = 0; turn < 100; turn++) await setImmediate();
      expect([loads, loads < 1500]).toEqual([atTheStop, true]);
    }
  });

  test('an item with no URL costs only its own row', async () => {
    const rows = await all(checkUrls(RULES, [{ url: null }, null, { url: ' /a ' }], { agents }));
    expect(rows.map(({ allowed }) => allowed)).toEqual([null, null, true]);
  });

  test('gives a row without waiting for the next URL', async () => {
    async function* idleQueue() {
      yield 'https://a.example/admin/';
      await new Promise(() => {});
    }
    const rows = checkUrls(async () => RULES, idleQueue(), { agents })[Symbol.asyncIterator]();
    expect((await rows.next()).value).toMatchObject({ allowed: false });
  });

  test('a loaded file of another site judges nothing', async () => {
    const load = () => fromResponse({ url, status: 200, body: RULES });
    const rows = await all(checkUrls(load, [{ url: new URL('https://a.example/') }], { agents }));
    expect(rows).toMatchObject([{ allowed: null, reason: 'out-of-scope' }]);
  });

  test('many crawlers get small batches of whole URLs, and each bad URL is reported once', async () => {
    const urls = Array.from({ length: 500 }, (_, i) => (i % 200 ? `/${i}` : 'no URL'));
    const unjudged = [];
    const onUnjudged = ({ row }) => unjudged.push(row);
    const batches = await all(checkUrls(RULES, urls, { onUnjudged }).batches());
    const eachUrl = (rows) => [...new Set(rows.map((row) => row.url))];
    expect(batches.flatMap(eachUrl)).toEqual(urls);
    expect(Math.max(...batches.map((rows) => rows.length))).toBeLessThan(500);
    expect(unjudged).toEqual([1, 201, 401]);
  });

  test('a short list that mixes sites gives no rows, however many crawlers there are', async () => {
    const urls = [...Array(500).fill('https://a.example/'), 'https://b.example/'];
    const rows = checkUrls(RULES, urls)[Symbol.asyncIterator]();
    await expect(rows.next()).rejects.toThrow(MixedSitesError);
  });

  test('two sites need a file each, which is loaded once', async () => {
    const urls = ['a.example/admin/', 'b.example/admin/', 'a.example/'];
    await expect(all(checkUrls(RULES, urls))).rejects.toThrow(MixedSitesError);
    const asked = [];
    const load = (site) => (asked.push(site) === 1 ? RULES : undefined);
    const rows = await all(checkUrls(load, urls, { agents }));
    expect(rows.map(({ reason }) => reason)).toEqual(['rule', 'no-file', 'no-rule']);
    expect(asked).toEqual(['https://a.example', 'https://b.example']);
  });

  test.for([
    ['/a', {}, 'not one text'],
    [['/a'], { agent: 'Googlebot' }, 'no option "agent"'],
    [['/a'], ['Googlebot'], '{ agents: [name] }'],
    [['/a'], { agents: [] }, 'at least one'],
  ])('refuses %j with %j', ([urls, options, cause]) => {
    expect(() => checkUrls(RULES, urls, options)).toThrow(cause);
  });
});

test('readUrls takes lists, exports and sitemaps, gzipped or not', async () => {
  const page = 'https://example.com/a';
  for (const text of [
    page,
    `URL;Clicks\n${page};3`,
    `<urlset><url><loc>${page}</loc></url></urlset>`,
  ]) {
    for (const input of [text, gzipSync(text), new Response(text).body, Readable.from([text])]) {
      expect(await all(readUrls(input))).toMatchObject([{ url: page }]);
    }
  }
  expect(await all(readUrls('/a,1\n/b,2', { column: 1 }))).toHaveLength(2);
  await expect(all(readUrls('Old,New\n/a,/b'))).rejects.toMatchObject({
    code: 'ambiguous-column',
    candidates: ['Old', 'New'],
    message: expect.not.stringContaining('--'),
  });
});
