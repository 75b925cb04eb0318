import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { robotskit } from '../../../test/cli.js';
import { createProject } from '../../../test/project.js';
import { generate } from '../../generate/index.ts';

const config = { rules: { disallow: '/a/' }, sitemap: 'https://example.com/map.xml' };
const json = JSON.stringify(config);
const { text } = generate(config);
const run = (args, options) => robotskit(['generate', ...args.split(' ').filter(Boolean)], options);
const project = 'site: example.com\ngenerate:\n  rules: { disallow: /a/ }\n  sitemap: /map.xml';

test.for([
  ['a.json', { 'a.json': json }],
  ['a.mjs', { 'a.mjs': `export default async () => (${json})` }],
  ['a.yaml', { 'a.yaml': project }],
  ['', { 'robotskit.config.yaml': project }],
  ['--disallow /a/ --site example.com --sitemap /map.xml', {}],
])('generate %s', async ([args, files]) => {
  expect(await run(args, { files })).toEqual({ code: 0, stdout: text, stderr: '' });
});

test.for([
  ['a.yaml', 'a.yaml:3: rules[0].disalow: this key is not known'],
  ['', 'robotskit.config.yaml:3: block[0]: ai-trainin is no purpose'],
  ['--disallow admin', '--disallow: "admin" matches nothing'],
  ['--noindex /a --disallow /a', '--noindex: /a is also disallowed, by --disallow.'],
  ['a.yaml --preset closed', 'not both'],
  ['a.yaml --check', 'with -o'],
  ['--preset open -o missing/robots.txt', 'no such folder'],
])('generate %s is refused', async ([args, message]) => {
  const files = {
    'a.yaml': 'rules:\n  - userAgent: "*"\n    disalow: /a',
    'robotskit.config.yaml': 'generate:\n  block:\n    - ai-trainin',
  };
  const stderr = expect.stringContaining(message);
  expect(await run(args, { files })).toEqual({ code: 2, stdout: '', stderr });
});

test("replaces another's file only by force, and checks by meaning and not by line ends", async () => {
  const cwd = createProject({ 'a.json': json, 'robots.txt': 'User-agent: *\nDisallow: /b/' });
  const file = join(cwd, 'robots.txt');
  expect((await run('a.json -o robots.txt', { cwd })).code).toBe(2);
  expect(await run('a.json -o robots.txt --check', { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Now blocked.*\n {2}\/a\//),
  });
  expect(readFileSync(file, 'utf8')).toContain('/b/');
  await run('a.json -o robots.txt --force', { cwd });
  expect(readFileSync(file, 'utf8')).toBe(text);
  writeFileSync(file, text.replaceAll('\n', '\r\n'));
  expect((await run('a.json -o robots.txt --check', { cwd })).code).toBe(0);
  const closed = await run('--preset closed -o robots.txt', { cwd });
  expect(closed).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('CLOSES THE WHOLE SITE'),
  });
}, 30_000);

test('snippets never land in the file', async () => {
  const { stdout, stderr } = await run('--noindex /drafts/');
  expect(stdout).toBe(generate({}).text);
  expect(stderr).toContain('"~^/drafts/" noindex;');
});

test.for(['a.yaml', 'a.json', 'robotskit.config.json'])(
  '--from writes %s, which gives the file again',
  { timeout: 30_000 },
  async (name) => {
    const cwd = createProject({ 'robots.txt': text });
    expect(await run(`--from robots.txt -o ${name}`, { cwd })).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Proved equivalent'),
    });
    expect((await run(name, { cwd })).stdout).toBe(text);
    expect((await run(`--from robots.txt -o ${name}`, { cwd })).code).toBe(2);
  },
);

test('--from says who would see a difference, and what it left out', async () => {
  const { code, stderr } = await run('--from -', {
    input: 'User-agent: *\nDissallow: /a\nAllow: b',
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(/standard input:3: left out "Allow: b".*Now blocked for .*bingbot/s);
});
