import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject } from '../test/project.js';

test.for([
  ["import { a } from '../syntax/a.ts';", 0],
  ["import {\n  a,\n} from '../cli/a.ts';", 1],
  ["export type { A } from '../lint/a.ts';", 1],
  ["const a = await import('../report/a.ts');", 1],
  ["import 'node:fs';", 1],
  ['const a = Buffer.from([]);', 1],
])('%j in the match layer exits %i', ([code, status]) => {
  const root = createProject();
  mkdirSync(join(root, 'match'));
  writeFileSync(join(root, 'match', 'b.ts'), code);
  const script = join(import.meta.dirname, 'check-imports.js');
  expect(spawnSync(process.execPath, [script, root]).status).toBe(status);
});
