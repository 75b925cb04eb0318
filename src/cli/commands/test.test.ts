import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { robotskit } from '../../../test/cli.js';
import { createProject } from '../../../test/project.js';
import { startSite } from '../../../test/servers.js';
import { generate } from '../../generate/index.ts';

// Users have stored files like this one. Never change it to suit the code.
const VERSION_1 = `- agents: [Googlebot, Bingbot]      # names or purposes
  allowed: [/, /products/*]
  blocked: [/admin/*]
  except: [/admin/help*, /*.pdf]
- agents: [ai-training]
  blocked: [/*]
`;
const VERSION_1_LONG = `{ "version": 1, "expectations": [
  { "agents": ["ai-training", "*", { "token": "Googlebott" }], "exceptAgents": "CCBot", "blocked": "/admin/$" }
] }`;

const { text: ROBOTS } = generate({
  rules: [{ userAgent: '*', disallow: ['/admin/', '/*.pdf$'], allow: '/admin/help' }],
  block: ['ai-training'],
  sitemap: 'https://example.com/sitemap.xml',
});
const files = { 'robots.txt': ROBOTS, 'expectations.yaml': VERSION_1 };
const run = (args, changed) => robotskit(['test', ...args], { files: { ...files, ...changed } });

test('version 1 of the format passes against the generated file', async () => {
  expect(await run([])).toEqual({
    stdout: 'Passed: 4 entries proved against robots.txt.\n',
    stderr: '',
    code: 0,
  });
  expect((await run(['long.json'], { 'long.json': VERSION_1_LONG })).code).toBe(0);
});

test('each report gives the entry, an example and the deciding line', async () => {
  const changed = { 'robots.txt': `User-agent: *\nAllow: /admin/*.css\n${ROBOTS}` };
  const claim = '/admin/* should be blocked for Googlebot, bingbot';
  const evidence = '/admin/page.css is allowed by line 2 of robots.txt: Allow: /admin/*.css';
  expect(await run([], changed)).toMatchObject({
    stdout: `fail expectations.yaml:3: ${claim}\n  ${evidence}\n\nFailed: 1 of 4 entries could not be proved against robots.txt.\n`,
    code: 1,
  });
  expect((await run(['-f', 'github'], changed)).stdout).toContain(
    `::error file=expectations.yaml,line=3,title=robotskit test::${claim}. ${evidence}\n`,
  );
  expect(JSON.parse((await run(['-f', 'json'], changed)).stdout).failures).toMatchObject([
    { line: 3, example: '/admin/page.css', rule: { line: 2 } },
  ]);
});

test.for([
  ['', ':1: Expected a list'],
  ['- agents: [*]\n  allowed: /', ':1: YAML needs quotes'],
  ['- agents: Googlebot\n  alowed:\n    - /', ':2: "alowed" is not a key'],
  ['- agents: Googlebot\n  blocked:\n    - /a\n    -\n', ':4: An entry is'],
  ['version: 2\nnews: []', ':1: Version 2 needs a later robotskit'],
])('%j is refused with its line', async ([text, message]) => {
  const { stderr, code } = await run([], { 'expectations.yaml': text });
  expect([stderr, code]).toEqual([expect.stringContaining(`expectations.yaml${message}`), 2]);
});

test('what cannot be settled is no pass', { timeout: 60_000 }, async () => {
  const chain = (letters) => `/*${[...letters].join('*')}`;
  const [entry, rival] = [chain('abcdefghijklmn'), chain('opqrstuvwxyz012')];
  const { stdout, code } = await run([], {
    'robots.txt': `User-agent: *\nDisallow: ${rival}`,
    'expectations.yaml': `- { agents: Googlebot, allowed: /a${entry}, except: /a${rival} }`,
  });
  expect([stdout, code]).toEqual([
    expect.stringMatching(/^unknown .*Unknown: 1 of 1 entry could not/s),
    2,
  ]);
});

describe('a deployed site', () => {
  test.for([
    ['the same file', ROBOTS, 0, 'Passed'],
    [
      'prepended rules',
      `User-agent: *\nAllow: /admin/\n\n${ROBOTS}`,
      1,
      '/admin/ is allowed by line 2',
    ],
    ['an HTML page', '<!doctype html><div id="app"></div>', 1, 'is an HTML page'],
    ['an error in JSON', '{"error": "Not found"}', 1, 'has no User-agent line'],
    ['a 404', { status: 404 }, 1, 'has no robots.txt file'],
    ['a 403', { status: 403 }, 2, 'Could not fetch'],
    ['a 503', { status: 503 }, 2, 'Could not fetch'],
  ])('with %s', async ([, answer, exitCode, message]) => {
    const { origin } = await startSite({ '/robots.txt': answer });
    const { stdout, stderr, code } = await run(['--robots', origin]);
    expect([stdout + stderr, code]).toEqual([expect.stringContaining(message), exitCode]);
  });

  test("is the config's site if there is no file, and a 404 is no pass for allowed", async () => {
    const { origin, requests } = await startSite();
    const { code } = await robotskit(['test'], {
      files: {
        'robotskit.config.yaml': `site: ${origin}`,
        'expectations.yaml': '- { agents: search, allowed: /* }',
      },
    });
    expect([code, requests.length]).toEqual([1, 1]);
  });
});

test.for(['expectations.yaml', 'expectations.json'])(
  '--init writes %s, and replaces it only by force',
  async (name) => {
    const cwd = createProject({ 'robots.txt': ROBOTS, [name]: 'mine' });
    const codeOf = async (...args) => (await robotskit(['test', ...args], { cwd })).code;
    expect(await codeOf('--init')).toBe(2);
    expect(readFileSync(join(cwd, name), 'utf8')).toBe('mine');
    expect(await codeOf('--init', '--force', 'robots.txt')).toBe(2);
    expect([await codeOf('--init', '--force'), await codeOf()]).toEqual([0, 0]);
  },
);

test('--init holds a rule that no plain entry can state', async () => {
  const rule = "User-agent: Yandex\nDisallow: /*'";
  const cwd = createProject({ 'robots.txt': rule, 'changed.txt': `${rule}$` });
  const codeOf = async (...args) => (await robotskit(['test', ...args], { cwd })).code;
  expect([await codeOf('--init'), await codeOf(), await codeOf('-r', 'changed.txt')]).toEqual([
    0, 0, 1,
  ]);
});

test('paths that are run together are an error, and never a pass', async () => {
  const expectations = '- { agents: Googlebot, blocked: "/admin/a*,/cart/*" }';
  const { stderr, code } = await run([], { 'expectations.yaml': expectations });
  expect([stderr, code]).toEqual([
    expect.stringMatching(/expectations.yaml:1: .*several paths run together/),
    2,
  ]);
});

test('a failure says so when its crawlers never read the * group', async () => {
  const stdoutFor = async (agents, blocked) =>
    (await run([], { 'expectations.yaml': JSON.stringify([{ agents, blocked }]) })).stdout;
  expect(await stdoutFor('search', '/admin/users')).toContain('never read the * group');
  expect(await stdoutFor('Googlebot', '/about')).not.toContain('never read');
});
