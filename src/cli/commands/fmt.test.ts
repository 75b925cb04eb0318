import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { robotskit } from '../../../test/cli.js';
import { createProject } from '../../../test/project.js';

const [MESSY, TIDY] = ['user-agent:*\ndisallow:/a', 'User-agent: *\nDisallow: /a\n'];

test('checks, then rewrites through a link and keeps the mode', async () => {
  const cwd = createProject({ 'real.txt': MESSY });
  const [real, link] = [join(cwd, 'real.txt'), join(cwd, 'robots.txt')];
  chmodSync(real, 0o640);
  symlinkSync('real.txt', link);
  expect((await robotskit(['fmt', '--check'], { cwd })).code).toBe(1);
  expect(readFileSync(real, 'utf8')).toBe(MESSY);
  expect(await robotskit(['fmt'], { cwd })).toMatchObject({
    code: 0,
    stdout: 'Formatted robots.txt\n',
  });
  expect(readFileSync(real, 'utf8')).toBe(TIDY);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(statSync(real).mode & 0o777).toBe(0o640);
  expect((await robotskit(['fmt', '--check'], { cwd })).code).toBe(0);
});

test('writes standard input to standard output, to its very end', async () => {
  const rest = `#${'x'.repeat(900_000)}`;
  const { stdout } = await robotskit(['fmt', '-'], { input: `${MESSY}\n${rest}` });
  expect(stdout === TIDY + rest).toBe(true);
});

test('says so when a part cannot be proved safe to tidy', async () => {
  // Without its indent, Google would read this rule, which lies past the end of a line for it.
  const input = `User-agent: *\n${' '.repeat(16_660)}Disallow: /b\n`;
  const { stdout, stderr } = await robotskit(['fmt', '-'], { input });
  expect([stdout, stderr]).toEqual([input, expect.stringContaining('untidy')]);
  expect((await robotskit(['fmt', '-'], { input: MESSY })).stderr).toBe('');
});

test('says what it left alone, and goes on', async () => {
  const files = { 'a.txt': '<html> ', 'b.txt': Buffer.alloc(32_000_001), 'c.txt': MESSY };
  const { code, stdout, stderr } = await robotskit(['fmt', ...Object.keys(files)], { files });
  expect([code, stdout]).toEqual([2, 'Formatted c.txt\n']);
  expect(stderr).toMatch(/a.txt alone: it is an HTML page.*b.txt: it is over the limit of 32 MB/s);
});
