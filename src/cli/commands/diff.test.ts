import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, robotskit } from '../../../test/cli.js';
import { createProject } from '../../../test/project.js';
import { startSite } from '../../../test/servers.js';

const OLD = 'User-agent: *\nDisallow: /cart/\n';
const NEW = 'User-agent: *\nDisallow: /cart # shorter\nCrawl-delay: 3\n';

const diff = (args, { files = {}, ...options } = {}) =>
  robotskit(['diff', ...args], { files: { old: OLD, new: NEW, ...files }, ...options });

test('shows each change with its crawlers and lines, and exits 1', async () => {
  const { stdout, code } = await diff(['old', 'new']);
  expect(stdout).toMatch(
    /^Now blocked for Googlebot, bingbot.*\n {2}\/cart\n {4}was +no rule\n {4}now +line 2: Disallow: \/cart\n/m,
  );
  expect(stdout).toContain('crawl-delay: none → 3 s');
  expect(code).toBe(1);
});

test('proves that nothing changes, and exits 0', async () => {
  const { stdout, code } = await diff(['old', '-'], {
    input: '\ufeffuser-agent:*\r\ndisallow:/cart/*\r\n',
  });
  expect([stdout, code]).toEqual(['Proved: no URL changes for any crawler.\n', 0]);
});

test('says which way of reading shows a change that no known crawler sees', async () => {
  const files = { old: 'User-agent: foo\nDisallow /a', new: 'User-agent: foo\nDisallow: /a' };
  const { stdout, code } = await diff(['old', 'new', '-u', '-'], { files, input: '/a\n/b' });
  expect(stdout).toContain(
    'any crawler that reads files as bingbot does and obeys the group for foo',
  );
  expect([stdout.match(/yours 1, such as/g).length, code]).toEqual([2, 1]);
});

test("counts the user's URLs, once each", async () => {
  const input = 'URL,Hits\n/cartridges,1\n/cart/a,2\nexample.com/cart,3\n/b,4\n';
  const result = JSON.parse(
    (await diff(['old', 'new', '-u', '-', '-f', 'json'], { input })).stdout,
  );
  expect(result.urls).toEqual({ checked: 4, changed: 2 });
  expect(result.changes).toMatchObject([{ example: '/cart', urls: 2, firstUrl: '/cartridges' }]);
});

test('thousands of changes stay short in text, and are whole in CSV', async () => {
  const files = {
    new: `User-agent: *\n${Array.from({ length: 3000 }, (_, i) => `Disallow: /${i}/\n`).join('')}`,
  };
  const { stdout } = await diff(['old', 'new'], { files });
  expect(stdout).toContain('… and 2,990 more');
  expect(stdout.split('\n').length).toBeLessThan(60);
  const csv = await diff(['old', 'new', '-f', 'csv', '-a', 'a'], { files });
  expect(csv.stdout.trim().split('\n')).toHaveLength(3002);
});

test("in Markdown a file's text stays inside its cell and its code span", async () => {
  const files = { new: 'User-agent: *\nDisallow: /`|<b>@you\x1b\n' };
  const { stdout } = await diff(['old', 'new', '-f', 'markdown', '-a', 'a'], { files });
  expect(stdout).toContain('| `` line 2: Disallow: /`\\|<b>@you\\u001b `` |');
});

test('a site with no file is an empty one, but an outage is no answer', async () => {
  const routes = {};
  const { origin } = await startSite(routes);
  expect((await diff([origin, 'old'])).code).toBe(1);
  routes['/robots.txt'] = OLD;
  expect((await diff([origin, 'old'])).code).toBe(0);
  routes['/robots.txt'] = { status: 503 };
  const { stdout, stderr, code } = await diff([origin, 'old']);
  expect(stderr).toMatch(/Could not fetch.*503/);
  expect([stdout, code]).toEqual(['', 2]);
});

test('works as a git diff driver, set up as the docs say', ({ skip }) => {
  skip(spawnSync('git').error !== undefined, 'needs git');
  const cwd = createProject({ 'robots.txt': OLD });
  const page = readFileSync(join(import.meta.dirname, '../../../docs/proofs.md'), 'utf8');
  const setUp = /^echo 'robots.*\n.*/m.exec(page)[0].replace('npx robotskit', `node ${BIN}`);
  execFileSync('sh', ['-ec', `git init -q && git add . && ${setUp}`], { cwd });
  writeFileSync(join(cwd, 'robots.txt'), NEW);
  expect(execFileSync('git', ['diff'], { cwd, encoding: 'utf8' })).toContain('Now blocked');
});
