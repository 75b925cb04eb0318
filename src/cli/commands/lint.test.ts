import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { robotskit } from '../../../test/cli.js';
import { createProject } from '../../../test/project.js';
import { startSite } from '../../../test/servers.js';

const CLOSED = 'User-agent: *\nDisallow: /\n';
const REPEATED = `User-agent: *\n${'Disallow: /a/\n'.repeat(300)}`;
const lint = (args, file = CLOSED, others = {}) =>
  robotskit(['lint', ...args], { files: { 'robots.txt': file, ...others } });

test('finds the file, and frames an error', async () => {
  const { code, stdout } = await lint([]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^robots.txt:2:\d+ error site-closed\n.*2 \| Disallow: \/\n +\| +\^/s);
});

test('hides info, and folds a long run of it', async () => {
  expect((await lint([], REPEATED)).stdout).toMatch(/^No errors or warnings.* info hidden/);
  expect((await lint(['--info'], REPEATED)).stdout).toContain('and 294 more of duplicate-rule');
});

test('takes settings from flags, which outrank the config', async () => {
  const config = { 'robotskit.config.yaml': 'lint:\n  rules:\n    site-closed: off' };
  expect((await lint(['--expect-closed'])).code).toBe(0);
  expect((await lint([], CLOSED, config)).code).toBe(0);
  expect((await lint(['--rule', 'site-closed=error'], CLOSED, config)).code).toBe(1);
  expect((await lint(['--rule', 'site-close=off'])).stderr).toContain('did you mean site-closed?');
});

test('lints the other sources when one cannot be read, and hints at a wrong name', async () => {
  const { code, stdout, stderr } = await lint(['no.txt', 'robot.txt', '-f', 'json'], '', {
    'robot.txt': CLOSED,
  });
  expect(code).toBe(2);
  expect(stderr).toMatch(/Cannot read no.txt.*Rename robot.txt/s);
  expect(JSON.parse(stdout)).toMatchObject([
    { source: 'robot.txt', rule: 'site-closed', severity: 'error', line: 2 },
  ]);
});

test('escapes a name for GitHub, SARIF and spreadsheets', async () => {
  const name = '=a, 5%.txt';
  const run = async (format) => (await lint([name, '-f', format], '', { [name]: CLOSED })).stdout;
  expect(await run('github')).toMatch(/^::error file==a%2C 5%25.txt,line=2,col=\d+,.*::.+\n$/);
  expect(await run('csv')).toContain(`\n"'${name}",site-closed,error,2,`);
  const [{ tool, results }] = JSON.parse(await run('sarif')).runs;
  expect(tool.driver.rules[results[0].ruleIndex].id).toBe('site-closed');
  expect(results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: '%3Da%2C%205%25.txt' },
    region: { startLine: 2 },
  });
});

test('fixes safely, and shows what an unsafe fix changed', async () => {
  const cwd = createProject({ 'robots.txt': `${REPEATED}Disallow: https://example.com/b\n` });
  const content = () => readFileSync(join(cwd, 'robots.txt'), 'utf8');
  expect((await robotskit(['lint', '--fix'], { cwd })).stdout).toContain('Made 299 fixes');
  expect(content()).toBe('User-agent: *\nDisallow: /a/\nDisallow: https://example.com/b\n');
  const { code, stdout } = await robotskit(['lint', '--fix', '--unsafe'], { cwd });
  expect(stdout).toMatch(/Now blocked for .*\n {2}\/b\n/);
  expect([code, content()]).toEqual([0, 'User-agent: *\nDisallow: /a/\nDisallow: /b\n']);
});

test('lints a 503 as served, but not a site that gives no answer', async () => {
  const down = await startSite({ '/robots.txt': { status: 503 } });
  const silent = await startSite((request) => request.socket.destroy());
  const { code, stdout, stderr } = await lint([silent.origin, down.origin, '-f', 'json']);
  expect(code).toBe(2);
  expect(stderr).toContain(`Could not fetch ${silent.origin}/robots.txt: `);
  expect(JSON.parse(stdout)).toMatchObject([
    {
      source: `${down.origin}/robots.txt`,
      severity: 'error',
      message: expect.stringContaining('503'),
    },
  ]);
});
