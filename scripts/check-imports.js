// Fails if an import points up the list of layers, or if a portable layer needs Node.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

/** Highest first. docs/architecture.md says what each is for. */
const LAYERS = [
  'cli',
  'audit',
  'logs',
  'integrations',
  'client',
  'editor',
  'report',
  'check',
  'generate',
  'urls',
  'page',
  'lint',
  'analysis',
  'match',
  'crawlers',
  'syntax',
  'common',
];
const FIRST_PORTABLE = LAYERS.indexOf('editor');
const IMPORT = /(?:^(?:import|export|\})[^'\n]*?(?:from )?|\bimport\()'([^']+)'(?=[;)]| with)/gm;
const NODE_GLOBAL = /(?<![\w.'`])(?:process\.[a-z]|Buffer\.[a-z]|require\()/;

const root = resolve(process.argv[2] ?? 'src');

/** `index.ts` is the entry of the `match` layer. */
const layerOf = (file) => LAYERS.indexOf(file === 'index.ts' ? 'match' : file.split(sep)[0]);

function problemsOf(file) {
  const layer = layerOf(file);
  if (layer < 0) return ['is in no layer'];
  const code = readFileSync(join(root, file), 'utf8');
  const isPortable = layer >= FIRST_PORTABLE;
  const problems = isPortable && NODE_GLOBAL.test(code) ? ['uses a global of Node'] : [];
  for (const [, specifier] of code.matchAll(IMPORT)) {
    if (isPortable && specifier.startsWith('node:')) problems.push(`needs Node for ${specifier}`);
    if (!specifier.startsWith('.') || !specifier.endsWith('.ts')) continue;
    const target = relative(root, resolve(root, dirname(file), specifier));
    if (layerOf(target) < layer) problems.push(`imports ${target}, which is above it`);
  }
  return problems;
}

const files = readdirSync(root, { recursive: true }).filter((file) =>
  /(?<!\.test)\.ts$/.test(file),
);
const problems = files.flatMap((file) => problemsOf(file).map((problem) => `${file} ${problem}`));
console.log(problems.join('\n') || `Imports point down in all ${files.length} files.`);
process.exitCode = problems.length > 0 ? 1 : 0;
