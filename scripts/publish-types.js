// Turns the compiler's declarations into the published ones: those that an entry point leads to.
// They are written once, as CommonJS, and the ES entries re-export them. With two sets, TypeScript
// would take a `Robots` from `require` and one from `import` for different types.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { usedDeclarations } from './used-declarations.js';

const COMPILED = 'dist/declarations';
const IMPORT = /(?<=^(?:import|export|\}).* from |^import |\bimport\()(['"])(.+?)\1/gm;

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.values(manifest.exports)
  .filter((to) => to.default)
  .map((to) => join(to.default.replace(/^\.\/dist\/|\.js$/g, '')));

function write(path, text) {
  mkdirSync(dirname(join('dist', path)), { recursive: true });
  writeFileSync(join('dist', path), text);
}

const read = (module) => readFileSync(join(COMPILED, `${module}.d.ts`), 'utf8');

for (const [module, declarations] of usedDeclarations(entries, read)) {
  const text = declarations.replace(IMPORT, (quoted, _, path) => {
    if (path.startsWith('node:') || path in manifest.dependencies) return quoted;
    if (!path.startsWith('.')) {
      throw new Error(`The public types in src/${module}.ts need ${path}, which users do not get.`);
    }
    return `'${path.replace(/\.tsx?$/, '')}.cjs'`;
  });
  write(`${module}.d.cts`, text);
}
for (const entry of entries) write(`${entry}.d.ts`, `export * from './${basename(entry)}.cjs';\n`);

// `require` gives this entry's function itself, which only `export =` can say.
const compat = read('integrations/compat');
write('integrations/compat.d.ts', compat);
write(
  'integrations/compat.d.cts',
  compat
    .replace('export interface', 'interface')
    .replace('export default robotsParser', 'export = robotsParser'),
);

rmSync(COMPILED, { recursive: true });
