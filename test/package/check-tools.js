// Run in an empty folder, with the path of the tarball. It makes the swap for robots-parser that
// docs/drop-ins.md describes, in a project with two packages that depend on it, and runs that
// project under Jest, esbuild and tsc.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

const here = (path) => join(import.meta.dirname, path);
const read = (path) => readFileSync(here(path), 'utf8');

function run(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  assert.equal(status, 0, `${program} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

function installWithSwap(tarball) {
  const guide = read('../../docs/drop-ins.md');
  mkdirSync('robots-parser');
  for (const [, path, code] of guide.matchAll(/^\/\/ (robots-parser\/\S+)\n([^`]+)/gm)) {
    writeFileSync(path, code);
  }
  writeFileSync('robots-parser/package.json', /`(\{ "name": "robots-parser".*?)`/.exec(guide)[1]);
  const project = JSON.parse(/```json\n([^`]+"overrides"[^`]+)/.exec(guide)[1]);
  Object.assign(project.dependencies, {
    robotskit: `file:${tarball}`,
    '@crawlee/utils': '3.18.1',
    simplecrawler: '1.1.9',
  });
  writeFileSync('package.json', JSON.stringify(project));
  run('npm', 'install');
  cpSync(here('swap'), '.', { recursive: true });
}

function checkEsbuild(format) {
  const outfile = `bundle.${format === 'esm' ? 'mjs' : 'cjs'}`;
  // The two dependents `require` Node's modules, which an ES bundle cannot do unaided.
  const prelude =
    "const require = process.getBuiltinModule('module').createRequire(import.meta.url);";
  const banner = { js: format === 'esm' ? prelude : '' };
  buildSync({
    entryPoints: ['bundled.mjs'],
    bundle: true,
    platform: 'node',
    format,
    banner,
    outfile,
  });
  assert.equal(run('node', outfile), 'ok\n');
  console.log(`esbuild, ${format}: ok`);
}

const entries = Object.keys(JSON.parse(read('../../package.json')).exports)
  .filter((entry) => !entry.endsWith('.json'))
  .map((entry) => `robotskit${entry.slice(1)}`);

const TYPED = `
  ${entries.map((name, i) => `import type * as entry${i} from '${name}';`).join('\n')}
  import swapped from 'robots-parser';
  import { parse } from 'robotskit';
  import robotsParser, { type Robot } from 'robotskit/compat';
  const robots: Robot[] = [robotsParser, swapped].map((read) => read('/', 'User-agent: *\\nDisallow: /'));
  // @ts-expect-error Shows that the types are not \`any\`.
  export const wrong = () => swapped(1);
  // @ts-expect-error As above.
  export const alsoWrong = () => parse(1);
  console.log(robots.map((robot) => robot.isAllowed('/a')).join());`;

const REQUIRED = `
  import robotsParser = require('robotskit/compat');
  import { parse } from 'robotskit';
  export const robots = parse('');
  const robot: robotsParser.Robot = robotsParser('/', 'User-agent: *\\nDisallow: /');
  console.log([robot.isAllowed('/a'), robot.isAllowed('/b')].join());`;

// A value from `require` must fit a parameter from `import`.
const MIXED = `
  import { summarize } from 'robotskit/check';
  import { robots } from './required.cjs';
  summarize(robots);`;

/** Compiles with no `skipLibCheck`, so that a published type that leads nowhere is an error. */
function checkTsc(options, files) {
  const flags = `--strict --target es2022 --lib es2023 --types node --outDir out ${options}`;
  const tsc = here('node_modules/.bin/tsc');
  rmSync('out', { recursive: true, force: true });
  run(tsc, ...flags.split(' '), '--typeRoots', here('node_modules/@types'), ...files);
  for (const file of files) {
    assert.equal(run('node', `out/${file.replace(/ts$/, 'js')}`), 'false,false\n');
  }
  console.log(`tsc ${options}: ok`);
}

installWithSwap(process.argv[2]);

run(here('node_modules/.bin/jest'));
console.log('Jest: ok');

checkEsbuild('cjs');
checkEsbuild('esm');

for (const name of ['typed.ts', 'typed.mts']) writeFileSync(name, TYPED);
for (const name of ['required.ts', 'required.cts']) writeFileSync(name, REQUIRED);
writeFileSync('mixed.mts', MIXED);
const NODE10 = '--module commonjs --moduleResolution node10';
checkTsc(NODE10, ['typed.ts', 'required.ts']);
checkTsc(`${NODE10} --esModuleInterop`, ['typed.ts', 'required.ts']);
checkTsc('--module node16', ['typed.ts', 'typed.mts', 'required.cts', 'mixed.mts']);
checkTsc('--module esnext --moduleResolution bundler', ['typed.mts']);
