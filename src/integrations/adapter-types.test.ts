import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { createProject, installPackages, lacksNext, NO_NEXT } from '../../test/project.js';

const tsc = join(import.meta.dirname, '../../node_modules/typescript/bin/tsc');
const IMPORTS = `
  import { robots as forExpress } from 'robotskit/express';
  import { robots as forNext } from 'robotskit/next';
  import { robots as forVite } from 'robotskit/vite';`;

/** Gives a function that runs Node in a project with only these packages beside ours. */
function project(code, packages, options) {
  const compilerOptions = { strict: true, module: 'preserve', types: ['node'], ...options };
  const cwd = createProject({
    'use.mts': IMPORTS + code,
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  installPackages(cwd, ['@types/node', ...Object.keys(manifest.dependencies), ...packages]);
  return (...args) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd });
    return [status, `${stdout}${stderr}`];
  };
}

test('the adapters type-check and load without their frameworks', () => {
  const node = project('forExpress({}); forNext({}); forVite({});', []);
  expect(node(tsc)).toEqual([0, '']);
  expect(node('use.mjs')).toEqual([0, '']);
});

test("the adapters fit their frameworks' types", ({ skip }) => {
  skip(lacksNext, NO_NEXT);
  const code = `
    import express from 'express';
    import type { MetadataRoute } from 'next';
    import type { Plugin } from 'vite';
    declare const config: MetadataRoute.Robots;
    forNext(config);
    // @ts-expect-error Shows that the config is really checked.
    forNext({ ...config, rules: 1 });
    express().use(forExpress(config));
    export const plugin: Plugin = forVite(config);`;
  const node = project(code, ['@types/express', 'next', 'vite'], { skipLibCheck: true });
  expect(node(tsc)).toEqual([0, '']);
});
