import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject } from './project.js';

const VITEST = join(import.meta.dirname, '../node_modules/vitest/vitest.mjs');
const copyOf = (name) => readFileSync(join(import.meta.dirname, name));

const CI = { ROBOTSKIT_NO_SKIPS: '1' };
const DATA = { 'shared/data/real-files.jsonl.gz': '' };
const NEEDS_DATA = `test('a', ({ skip }) => skip(!hasSharedData, NO_SHARED_DATA));`;
const BLAMES_DATA = `test('b', ({ skip }) => skip(NO_SHARED_DATA));`;
const NEEDS_REDIS = `test('c', ({ skip }) => skip('needs Redis'));`;
const SWITCHED_OFF = `describe.skip('d', () => test('e', () => {}));`;

// biome-ignore format: a table
test.for([
  ['a skip for missing data passes', NEEDS_DATA, {}, CI, 0, '0 passed, 0 failed, 1 skipped'],
  ['another skip beside it fails', NEEDS_DATA + NEEDS_REDIS, {}, CI, 1, 'The run fails'],
  ['a skip with no reason fails', SWITCHED_OFF, {}, CI, 1, 'Skipped: no reason given'],
  ['a skip for data that is present fails', BLAMES_DATA, DATA, CI, 1, 'The run fails'],
  ['a skip for data that was named fails', BLAMES_DATA, {}, { ...CI, ROBOTSKIT_DATA: 'typo' }, 1, 'The run fails'],
  ['outside CI any skip passes', NEEDS_DATA + NEEDS_REDIS, DATA, {}, 0, '1 passed, 0 failed, 1 skipped'],
])('%s', ([, tests, beside, env, status, output]) => {
  const root = createProject({
    ...beside,
    'clone/package.json': '{ "type": "module" }',
    'clone/test/skip-reporter.js': copyOf('skip-reporter.js'),
    'clone/test/shared-data.js': copyOf('shared-data.js'),
    'clone/a.test.js': `import { hasSharedData, NO_SHARED_DATA } from './test/shared-data.js'; ${tests}`,
  });
  const args = [VITEST, 'run', '--globals', '--reporter=./test/skip-reporter.js'];
  const run = spawnSync(process.execPath, args, { cwd: join(root, 'clone'), env, encoding: 'utf8' });
  expect(run).toMatchObject({ status, stdout: expect.stringContaining(output) });
});
