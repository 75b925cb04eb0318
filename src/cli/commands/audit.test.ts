import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { BIN, robotskit } from '../../../test/cli.js';
import { createProject } from '../../../test/project.js';
import { startSite } from '../../../test/servers.js';

async function shop(home = 'home') {
  const routes = { '/robots.txt': 'User-agent: *\nDisallow: /cart/', '/': home };
  const site = await startSite(routes);
  routes['/sitemap.xml'] = Array.from({ length: 300 }, (_, i) => `${site.origin}/cart/${i}`).join(
    '\n',
  );
  return { ...site, command: ['audit', site.origin, '--delay', '0'] };
}

test('an error exits 1, and the text says what was not checked', async () => {
  const { stdout, code } = await robotskit((await shop()).command);
  expect(stdout).toContain('300 URLs are listed in a sitemap but blocked');
  expect(stdout).toMatch(/Not checked[\s\S]*--owner/);
  expect(code).toBe(1);
});

test.each(['json', 'csv'])('%s names the flags that would help', async (format) => {
  const { origin } = await startSite({ '/robots.txt': 'User-agent: *\nDisallow: /' });
  const { stdout } = await robotskit(['audit', origin, '--delay', '0', '--format', format]);
  expect(stdout).toMatch(/--expect-closed[\s\S]*audit it with --owner/);
});

test('the HTML has a title and a note, and no flag or local path', async () => {
  const { origin } = await startSite({ '/robots.txt': 'User-agent: *\nDisallow: /' });
  const files = { 'private/draft.txt': 'User-agent: *\nDisallow: /' };
  const words = ['--title', 'Relaunch check', '--note', 'For Monday'];
  const command = ['audit', origin, '--delay', '0', '-r', 'private/draft.txt', '-f', 'html'];
  const { stdout, code } = await robotskit([...command, ...words], { files });
  expect(stdout).toMatch(/Relaunch check[\s\S]*For Monday/);
  expect(stdout).not.toMatch(/--expect-closed|--owner|private\//);
  expect(code).toBe(2);
});

test('a draft on staging exits 2 until it is told where it will be live', async () => {
  const [live, staging] = [await shop(), await shop()];
  const files = {
    'draft.txt': `User-agent: *\nDisallow: /cart/1$\nDisallow: /a\nSitemap: ${live.origin}/sitemap.xml`,
    'pages.csv': `Top pages,Clicks\n${live.origin}/,75\n${live.origin}/a,25`,
  };
  const command = [...staging.command, '-r', 'draft.txt', '-u', 'pages.csv', '--pages', '1'];
  const unplaced = await robotskit(command, { files });
  expect([unplaced.code, unplaced.stderr]).toEqual([2, expect.stringContaining('--site')]);
  const { stdout, code } = await robotskit([...command, '--site', live.origin], { files });
  expect(stdout).toContain('This draft blocks 1 URL with 25 clicks (25%) for Googlebot.');
  expect(code).toBe(1);
});

test('a draft that mends the site exits 0', async () => {
  const files = { 'draft.txt': 'User-agent: *\nDisallow: /search/' };
  const { command } = await shop();
  const { stdout, code } = await robotskit([...command, '--robots', 'draft.txt'], { files });
  expect(stdout).toContain('as if draft.txt were live');
  expect(code).toBe(0);
});

test('a file’s name picks the format, and CSV has every case', async () => {
  const [cwd, { command }] = [createProject(), await shop()];
  for (const name of ['all.csv', 'report.html']) await robotskit([...command, '-o', name], { cwd });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  expect(read('all.csv').match(/^sitemap-url-blocked,error,/gm)).toHaveLength(300);
  expect(read('report.html')).toMatch(/^<!doctype html>/i);
  expect(readdirSync(cwd)).toEqual(['all.csv', 'report.html']);
});

test.each([
  [['-o', 'missing/report.html'], 'no such folder'],
  [['--fetch-as', 'Nobody'], 'No User-Agent header is known'],
  [['--robots', 'missing.txt'], 'no such file'],
  [['--site', 'example.test'], 'needs --robots'],
  [['--delay', '-1'], 'Give seconds'],
])('%s is refused before any request', async (options, message) => {
  const site = await shop();
  const { stderr, code } = await robotskit([...site.command, ...options]);
  expect(stderr).toContain(message);
  expect([code, site.requests]).toEqual([2, []]);
});

test('Ctrl-C writes what was found, and exits 2', async () => {
  const { command } = await shop(() => child.kill('SIGINT'));
  const child = spawn(process.execPath, [BIN, ...command, '--format', 'json'], { env: {} });
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  expect(JSON.parse(stdout)).toMatchObject({ interrupted: true, totals: { urls: 300 } });
  expect(code).toBe(2);
});
