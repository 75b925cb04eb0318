// Run beside an installed copy: each package whose code is in it must have its licence there too.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';

const read = (path) => readFileSync(`node_modules/robotskit/dist/${path}`, 'utf8');

// The bundler heads each module's code with its path.
const bundled = readdirSync('node_modules/robotskit/dist', { recursive: true })
  .filter((path) => /\.c?js$/.test(path))
  .flatMap((path) => [...read(path).matchAll(/^\/\/.*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm)])
  .map(([, name]) => name);
assert(bundled.includes('commander'));

const notices = read('THIRD-PARTY-LICENSES.txt');
for (const name of new Set(bundled)) assert(notices.includes(`\n${name} `), name);
assert.match(read('web/licenses.txt'), /@codemirror\/view/);
