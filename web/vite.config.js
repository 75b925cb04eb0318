import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { licenseNotices } from '../scripts/license-notices.js';

// Vite's own `license` option leaves out the packages that only a worker uses.
const notices = licenseNotices('licenses.txt');
const noLanguage = fileURLToPath(new URL('src/editor/no-language.ts', import.meta.url));
const ENGINE =
  /src[\\/](analysis[\\/](access|examples)|check[\\/](messages|options|robots-file)|common[\\/](detached|http-status)|crawlers[\\/]main-crawlers|report[\\/]safe-text|urls[\\/]complete-url)\.ts/;

export default defineConfig({
  base: './',
  resolve: {
    alias: {
      // The same functions on the browser's own TextDecoder, which spares the first load 6 kB.
      '@exodus/bytes/encoding-lite.js': '@exodus/bytes/encoding-browser.js',
      '@codemirror/language': noLanguage,
      '@lezer/common': noLanguage,
    },
  },
  plugins: [notices.write],
  worker: {
    format: 'es',
    plugins: () => [notices.collect],
    // The first load needs all of these small modules, which compress better in one file.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'engine', test: ENGINE }] } } },
  },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // What the first load needs goes in one file, which compresses better than twenty small ones.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: 'page', tags: ['$initial'] }] } },
    },
  },
});
