import { join } from 'node:path';
import { Miniflare } from 'miniflare';
import { build } from 'rolldown';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { hasBrowser, launchBrowser, NO_BROWSER } from '../test/browser.js';
import { USES } from '../test/entry-uses.js';
import { createProject, installPackages } from '../test/project.js';

const entries = Object.keys(USES);
const FORMATS = ['import', 'require'];
const ALL_WORK = Object.fromEntries(entries.map((entry) => [entry, true]));

/** A script that has `useAll`, bundled from the built package with no stand-ins for Node. */
async function bundle(format, ending) {
  const load = (entry) =>
    format === 'import' ? `await import('${entry}')` : `{ ...require('${entry}') }`;
  const usesPath = join(import.meta.dirname, '../test/entry-uses.js');
  const cwd = createProject({
    'main.js': `
      import { USES } from ${JSON.stringify(usesPath)};
      const useAll = async () => ({
        ${entries.map((entry) => `'${entry}': await USES['${entry}'](${load(entry)})`)}
      });
      ${ending}`,
  });
  installPackages(cwd, Object.keys(manifest.dependencies));
  const warnings = [];
  const { output } = await build({
    cwd,
    input: './main.js',
    platform: 'browser',
    // As in Vite, webpack and esbuild. It leads `require` to the ES build, but for compat's function.
    resolve: { conditionNames: ['module', 'browser'] },
    write: false,
    onLog: (_, { message }) => warnings.push(message),
    output: { codeSplitting: false },
  });
  expect(warnings).toEqual([]);
  return output[0].code;
}

test.for(FORMATS)('by %s, the portable entries work on plain workerd', async (format) => {
  const script = await bundle(
    format,
    'export default { fetch: async () => Response.json(await useAll()) };',
  );
  const worker = new Miniflare({
    script,
    modules: true,
    cf: false,
    compatibilityDate: '2026-04-01',
  });
  onTestFinished(() => worker.dispose());
  const response = await worker.dispatchFetch('http://localhost/');
  expect(await response.text()).toBe(JSON.stringify(ALL_WORK));
});

test.for(FORMATS)('by %s, the portable entries work in a browser', async (format, { skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const content = await bundle(format, 'globalThis.useAll = useAll;');
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content, type: 'module' });
  await page.waitForFunction('globalThis.useAll !== undefined');
  expect(await page.evaluate('useAll()')).toEqual(ALL_WORK);
});
