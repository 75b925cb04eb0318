import { readFileSync } from 'node:fs';
import { parseSync } from 'rolldown/utils';
import { expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const namesIn = (cell) => [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name).sort();

/** The table of entry points in docs/library.md, by import. */
const documented = Object.fromEntries(
  [...read('docs/library.md').matchAll(/^\| `(robotskit[\w/]*)` \|(.*?)\|(.*?)\|/gm)].map(
    ([, entry, values, types]) => [entry, { values: namesIn(values), types: namesIn(types) }],
  ),
);

function exportsOf(path) {
  const { staticExports } = parseSync(path, read(path)).module;
  const all = staticExports.flatMap(({ entries }) => entries);
  const names = (areTypes) =>
    all
      .filter(({ isType }) => isType === areTypes)
      // `export *` has no name, and so can never match the docs.
      .map(({ exportName }) => exportName.name ?? (exportName.kind === 'Default' ? 'default' : '*'))
      .sort();
  return { values: names(false), types: names(true) };
}

test('each entry point exports just the values and types that the docs list for it', () => {
  const exported = Object.entries(manifest.exports)
    .filter(([, to]) => to.default)
    .map(([entry, to]) => [
      `robotskit${entry.slice(1)}`,
      exportsOf(to.default.replace('./dist/', 'src/').replace(/\.js$/, '.ts')),
    ]);
  expect(Object.fromEntries(exported)).toEqual(documented);
});
