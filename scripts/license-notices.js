import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const HEADING = 'The files in this folder hold code from the packages below.';
const SEPARATOR = `\n\n${'-'.repeat(80)}\n\n`;

const packageFolderOf = (path) => /^[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0];

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying|thirdpartynotices)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship.`);
  return { title: `${name} ${version} (${license})`, text: texts.join('\n\n') };
}

/** Packages whose licence is the same, word for word, are listed above one copy of it. */
function noticesOf(folders) {
  const titlesByText = new Map();
  for (const { title, text } of [...folders].map(noticeOf)) {
    titlesByText.set(text, (titlesByText.get(text) ?? new Set()).add(title));
  }
  return [...titlesByText]
    .map(([text, titles]) => `${[...titles].sort().join('\n')}\n\n${text}`)
    .sort();
}

/**
 * Bundler plugins that write the licence of every bundled package to one file. `write` covers its
 * own build and every earlier one that had `collect` or `write`.
 */
export function licenseNotices(fileName) {
  const folders = new Set();
  function addPackagesOf(_, bundle) {
    const modules = Object.values(bundle).flatMap(({ moduleIds }) => moduleIds ?? []);
    for (const folder of modules.map(packageFolderOf)) if (folder) folders.add(folder);
  }
  return {
    collect: { name: 'collect-licenses', generateBundle: addPackagesOf },
    write: {
      name: 'write-licenses',
      generateBundle(options, bundle) {
        addPackagesOf(options, bundle);
        const source = `${[HEADING, ...noticesOf(folders)].join(SEPARATOR)}\n`;
        this.emitFile({ type: 'asset', fileName, source });
      },
    },
  };
}
