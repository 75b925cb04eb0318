import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const folder = join(import.meta.dirname, 'frameworks');

export const lacksFrameworks = !existsSync(join(folder, 'node_modules'));
export const NO_FRAMEWORKS = 'needs more packages: npm ci --prefix test/frameworks';

/** Loads a package that test/frameworks/package.json names. */
export const requireFramework = createRequire(join(folder, 'package.json'));
