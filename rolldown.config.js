import { readFileSync } from 'node:fs';
import { defineConfig } from 'rolldown';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** Each file that package.json names under `dist` is built from its namesake under `src`. */
const entries = [manifest.bin.robotskit, ...Object.values(manifest.exports).map((to) => to.default)]
  .map((path) => /dist\/(.*)\.js$/.exec(path ?? '')?.[1])
  .filter(Boolean);

// Bundling is for speed: constants are inlined across files, which makes verdicts a fifth faster,
// and a command starts after loading a few files instead of dozens.
export default defineConfig({
  input: Object.fromEntries(entries.map((name) => [name, `src/${name}.ts`])),
  // Packages stay outside, except the bundler's own helpers.
  external: (id) => !/^[./]|^@oxc-project|^src\/|^[A-Z]:/.test(id),
  platform: 'neutral',
  preserveEntrySignatures: 'strict',
  output: {
    dir: 'dist',
    cleanDir: true,
    chunkFileNames: 'chunks/[name].js',
    codeSplitting: {
      groups: [
        {
          name: 'engine',
          test: /src[\\/](syntax|match|crawlers(?![\\/](evidence|identify|index)))/,
        },
      ],
    },
  },
});
