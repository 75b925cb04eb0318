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
  ['', 'robotskit.config.yaml:3: block[0]: Unknown crawler or purpose: ai-trainin'],
  ['--disallow admin', '--disallow: "admin" matches nothing'],
  ['--disallow ^/admin', 'Write "/admin".'],
  ['--disallow ^admin/.*', 'Write "/admin/*".'],
  ['--disallow /a/,2024/', 'on its own: "/a/" and "2024/".'],
  ['promise.mjs', 'rules: found a Promise; await it.'],
  ['map.mjs --site example.com', 'but found Map'],
  ['--noindex /a --disallow /a', '--noindex: /a is also disallowed, by --disallow.'],
  ['--disallow /admin/,/cart/', '--disallow: it looks like several paths'],
  ['lines.yaml', 'lines.yaml:3: rules.disallow: it looks like several paths'],
  ['--from page.txt', 'page.txt is an HTML page'],
  ['--from empty.txt', 'empty.txt is empty'],
  ['--from a.yaml', 'leave out --from'],
  ['--preset open -o a.yaml --force', 'a.yaml alone: it is a config'],
  ['a.yaml --preset closed', 'not both'],
  ['a.yaml --check', 'with -o'],
  ['--preset open -o missing/robots.txt', 'no such folder'],
])('generate %s is refused', async ([args, message]) => {
  const files = {
    'a.yaml': 'rules:\n  - userAgent: "*"\n    disalow: /a',
    'lines.yaml': 'rules:\n  disallow:\n    /admin/\n    /cart/',
    'promise.mjs': 'export default { rules: Promise.resolve({}) }',
    'map.mjs': 'export default new Map()',
    'empty.txt': '',
    'page.txt': '<html>Not found</html>',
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

test('a config is never its own output, and force is not advised', async () => {
  const cwd = createProject({ 'a.json': json });
  for (const args of ['a.json -o a.json', 'a.json -o ./a.json --force']) {
    const { code, stderr } = await run(args, { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining('own input')]);
    expect(stderr).not.toContain('--force');
  }
  expect(readFileSync(join(cwd, 'a.json'), 'utf8')).toBe(json);
});

test('a hand edit is dropped only by force, and each write says what changes', async () => {
  const edited = `${text}Disallow: /secret/\n`;
  const cwd = createProject({ 'a.json': json, 'robots.txt': edited });
  expect(await run('a.json -o robots.txt', { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/was edited.*line 7: Disallow: \/secret\//s),
  });
  expect(readFileSync(join(cwd, 'robots.txt'), 'utf8')).toBe(edited);
  expect(await run('a.json -o robots.txt --force', { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(
      /dropped:\s+line 7: Disallow: \/secret\/.*Now allowed[^\n]*\n {2}\/secret\//s,
    ),
  });
  expect(await run('--disallow /b/ -o robots.txt', { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(
      /^(?=.*Now allowed[^\n]*\n {2}\/a\/)(?=.*Now blocked[^\n]*\n {2}\/b\/)/s,
    ),
  });
  expect((await run('a.json -o new.txt', { cwd })).stderr).toMatch(/Now blocked.*\n {2}\/a\//);
}, 30_000);

test('a file from before checksums still passes --check', async () => {
  const files = { 'a.json': json, 'robots.txt': text.replace(/ Checksum.*/, '') };
  expect((await run('a.json -o robots.txt --check', { files })).code).toBe(0);
});

test('a site that is closed but for a few files is announced', async () => {
  const { stderr } = await run('--disallow / --allow /ads.txt');
  expect(stderr).toMatch(/CLOSES THE WHOLE SITE to Googlebot, bingbot, .* except for \/ads\.txt\./);
});

test.for([
  ['--site example.com/blog --sitemap map.xml', {}],
  ['a.yaml', { 'a.yaml': 'site: https://example.com/blog/\nsitemap: map.xml' }],
  ['a.yaml', { 'a.yaml': 'sitemap: map.xml', 'robotskit.config.yaml': 'site: example.com/blog/' }],
  ['', { 'robotskit.config.yaml': 'site: example.com/blog/\ngenerate: { sitemap: map.xml }' }],
])("a relative sitemap starts from the site's path: %s %j", async ([args, files]) => {
  expect(await run(args, { files })).toEqual({
    code: 0,
    stdout: expect.stringContaining('Sitemap: https://example.com/blog/map.xml'),
    stderr: expect.stringContaining('read only https://example.com/robots.txt'),
  });
});

test.for([
  ['robotskit.config.yaml', ''],
  ['other.yaml', ''],
  ['other.yaml', ' -c other.yaml'],
])('--from changes only the generate key of %s%s', async ([name, option]) => {
  const [above, below] = ['# Ours\nsite: example.com\n', '\n# Checks\nlint: { info: true }\n'];
  const cwd = createProject({
    'robots.txt': 'User-agent: *\nDisallow: /a/\nSitemap: /map.xml',
    [name]: `${above}generate:\n  noindex: /thanks\n${below}`,
  });
  const { stderr } = await run(`--from robots.txt -o ${name} --force${option}`, { cwd });
  expect(stderr).toContain('had noindex: "/thanks"');
  const parts = readFileSync(join(cwd, name), 'utf8').split(/generate:\n(?: .*\n)+/);
  expect(parts).toEqual([above, below]);
  expect((await run(name, { cwd })).stdout).toBe(text);
});

test('snippets never land in the file', async () => {
  const { stdout, stderr } = await run('--noindex /drafts/');
  expect(stdout).toBe(generate({}).text);
  expect(stderr).toContain('"^/drafts/"');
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

test('a config that was not named is pointed out', async () => {
  const { code, stderr } = await run('', { files: { 'robots.config.js': '' } });
  expect([code, stderr]).toEqual([2, expect.stringContaining('generate robots.config.js')]);
});

test('a first file is said to be compared with none', async () => {
  expect((await run('--preset open -o new.txt')).stderr).toMatch(/no file before.*\n.*Proved/);
});

test('--from keeps the site of the config that it replaces, and names the keys that go', async () => {
  const cwd = createProject({
    'r.txt': 'User-agent: *\nDisallow: /a/',
    'old.yaml': 'site: example.com/blog/\nblock: ai-training\npreset: shop',
  });
  const { code, stderr } = await run('--from r.txt -o old.yaml --force', { cwd });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/or changed: block\W.*preset\./)]);
  expect(readFileSync(join(cwd, 'old.yaml'), 'utf8')).toContain('site: example.com/blog/\n');
});
