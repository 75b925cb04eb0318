import { join } from 'node:path';
import { expect, test } from 'vitest';
import { robotskit } from '../../test/cli.js';
import { createProject } from '../../test/project.js';
import { loadConfig } from './config.ts';

const load = (files, mayRunCode = true) => loadConfig({ folder: createProject(files), mayRunCode });

test.each([
  ['json', '\ufeff{\n\t"site": "a.test",\n\t"generate": {"x": 1}\n}'],
  ['json', Buffer.from('\ufeff{"site":"a.test","generate":{"x":1}}', 'utf16le')],
  ['yml', 'site: a.test\rgenerate:\r\n  x: 1'],
  ['js', 'module.exports = { site: "a.test", generate: { x: 1 } };'],
  ['cjs', 'module.exports = { site: "a.test", generate: { x: 1 } };'],
  ['mjs', 'export default { site: "a.test", generate: { x: 1 } };'],
])('reads a .%s file', async (ending, content) => {
  const config = await load({ [`robotskit.config.${ending}`]: content });
  expect(config).toMatchObject({ site: 'a.test', generate: { x: 1 } });
});

test.each([
  ['lint:\n  info: true\n  rule: {}', 'yaml:3: lint.rule is not a setting'],
  ['lint:\n  expectClosed: yes', 'yaml:2: lint.expectClosed must be true or false'],
  ['generate:\n  agent: *\n', 'yaml:2: YAML needs quotes around a value that starts with *'],
  ['generate:\n  - *.pdf\n', 'Write "*.pdf"'],
  ['site: a.test\nblock: ai-training', 'yaml:2: move "block" under a "generate" key.'],
  ['{"site": ', 'yaml:1: '],
  [`#${'x'.repeat(2_000_000)}`, 'over the limit of 2 MB'],
])('names the place of mistake %#', async (content, message) => {
  await expect(load({ 'robotskit.config.yaml': content })).rejects.toThrow(message);
});

test('refuses to choose between two files', async () => {
  const files = { 'robotskit.config.yaml': '', 'robotskit.config.json': '{}' };
  await expect(load(files)).rejects.toThrow('Keep only one');
});

test('runs no code unless allowed to', async () => {
  const files = { 'robotskit.config.js': 'throw new Error("ran");' };
  expect(await load(files, false)).toBeUndefined();
  const path = join(createProject(files), 'robotskit.config.js');
  await expect(loadConfig({ path, mayRunCode: false })).rejects.toThrow('is code');
});

test('a TypeScript config is run, or Node is named as the reason that it is not', async () => {
  const files = {
    'robotskit.config.mts': "export default { generate: { preset: 'shop' as const } };",
  };
  const { code, stdout, stderr } = await robotskit(['generate'], { files });
  const expected = process.features.typescript ? [0, 'Disallow: /cart'] : [2, 'Use Node 22.18'];
  expect([code, stdout + stderr]).toEqual([expected[0], expect.stringContaining(expected[1])]);
});

test('an ES module in a CommonJS package gets the name that works', async () => {
  const files = {
    'package.json': '{ "type": "commonjs" }',
    'robotskit.config.js': 'export default {};',
  };
  const { code, stderr } = await robotskit(['generate'], { files });
  expect([code, stderr]).toEqual([2, expect.stringContaining('to robotskit.config.mjs')]);
});

test("the example project passes the workflow's check, with no config named", async () => {
  const cwd = join(import.meta.dirname, '../../examples/project');
  const { code } = await robotskit(['generate', '-o', 'public/robots.txt', '--check'], { cwd });
  expect(code).toBe(0);
});
