import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject } from '../test/project.js';

function check(files) {
  const root = createProject();
  const all = { 'src/index.ts': '', 'web/src/main.tsx': '', ...files };
  for (const [file, code] of Object.entries(all)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), code);
  }
  const script = join(import.meta.dirname, 'check-imports.js');
  return spawnSync(process.execPath, [script, root], { encoding: 'utf8' });
}

test.for([
  ["import { a } from '../syntax/a.ts';", 0],
  ["// process.exit()\nconst a = `\nimport 'node:fs';`;", 0],
  ["import {\n  a,\n} from '../cli/a.ts';", 1],
  ["export type { A } from '../lint/a.ts';", 1],
  ["export * from '../lint/a.ts';", 1],
  ["type A = import('../lint/a.ts').A;", 1],
  ["const a = await import('../report/a.ts');", 1],
  ["import 'node:fs';", 1],
  ["import 'fs';", 1],
  ['const a = Buffer.from([]);', 1],
  ['const = 1;', 1],
])('%j in the match layer exits %i', ([code, status]) => {
  expect(check({ 'src/match/b.ts': code }).status).toBe(status);
});

test.for([
  ['web/src/a.tsx', "import '../../src/editor/a.ts';\nconst a = <p />;", 'Imports point down'],
  ['web/src/a.tsx', "import type { A } from '../../src/client/a.ts';", 'which is above it'],
  ['web/src/a.ts', 'process.env.A;', 'needs Node for process'],
  ['src/report/a.tsx', "import '../audit/a.tsx';", 'which is above it'],
  ['src/cli/a.ts', "import '../../web/src/main.tsx';", 'belongs to the page'],
  ['src/lint/a.ts', "import '../match/internal.ts';", 'Imports point down'],
  ['src/lint/a.ts', "import type { A } from '../match/trie.ts';", 'uses src/match/trie.ts'],
  ['src/lint/a.ts', 'robots.readings.source;', 'uses robots.readings'],
  ['web/src/a.ts', 'const a = ({ readings }) => readings;', 'uses robots.readings'],
  ['src/other/a.ts', '', 'is in no layer'],
])('%s with %j: %s', ([file, code, words]) => {
  expect(check({ [file]: code }).stdout).toContain(words);
});

test('a circle is named, even if a type closes it; two ways to one file are no circle', () => {
  const files = {
    'src/lint/a.ts': "import './b.ts';\nimport './c.ts';",
    'src/lint/b.ts': "import './c.ts';",
  };
  expect(check({ ...files, 'src/lint/c.ts': '' }).status).toBe(0);
  expect(check({ ...files, 'src/lint/c.ts': "import type { B } from './b.ts';" })).toMatchObject({
    status: 1,
    stdout: 'Circle: src/lint/b.ts → src/lint/c.ts → src/lint/b.ts\n',
  });
});
