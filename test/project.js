import {
  cpSync,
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
    symlinkSync(
      realpathSync(join(repository, 'node_modules', name)),
      join(modules, name),
      'junction',
    );
  }
}
