import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

const repository = join(import.meta.dirname, '..');
const nextModules = join(repository, 'test/next/node_modules');

export const NEXT_PACKAGES = ['next', 'react', 'react-dom'];
export const lacksNext = !existsSync(join(nextModules, 'next'));
export const NO_NEXT = 'needs Next.js: npm ci --prefix test/next';

/** A temporary folder with these files, removed when the test ends. */
export function createProject(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'robotskit-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

/** Gives a project a copy of the built package, and links to these others. */
export function installPackages(root, names) {
  const modules = join(root, 'node_modules');
  for (const part of ['dist', 'package.json']) {
    cpSync(join(repository, part), join(modules, 'robotskit', part), { recursive: true });
  }
  for (const name of names) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    const installed = NEXT_PACKAGES.includes(name) ? nextModules : join(repository, 'node_modules');
    symlinkSync(realpathSync(join(installed, name)), join(modules, name), 'junction');
  }
}
