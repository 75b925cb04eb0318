import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { robotskit } from '../test/cli.js';
import { blocksOf } from '../test/docs.js';
import { createProject } from '../test/project.js';
import { startSite } from '../test/servers.js';

const root = join(import.meta.dirname, '..');

// A `js` block is run, and each `expression; // value` in it is checked.
test.for(blocksOf('js'))('the example in %s gives what it says', ([, code]) => {
  const checked = code.replace(
    /^(?!import|const)(\S.*); \/\/ (.*)$/gm,
    'assert.deepEqual($1, $2);',
  );
  expect(checked).toContain('assert.deepEqual');
  const input = `import assert from 'node:assert/strict';\n${checked}`;
  execFileSync(process.execPath, ['--input-type=module'], { input, cwd: root });
});

const EXAMPLE_HOST = 'localhost:8080';
const TYPES = { txt: 'text/plain', xml: 'application/xml', html: 'text/html' };

/** Serves examples/site on a free port, and gives the host that stands in for the documented one. */
async function serveExampleSite() {
  const routes = {};
  const { host } = new URL((await startSite(routes)).origin);
  const folder = join(root, 'examples/site');
  for (const name of readdirSync(folder)) {
    const body = readFileSync(join(folder, name), 'utf8').replaceAll(EXAMPLE_HOST, host);
    const headers = { 'content-type': TYPES[name.split('.').at(-1)] };
    routes[name === 'index.html' ? '/' : `/${name}`] = { headers, body };
  }
  return host;
}

test.for(blocksOf('console'))('the command in %s prints what it shows', async ([, session]) => {
  const [command, ...output] = session.split('\n');
  const host = command.includes(EXAMPLE_HOST) ? await serveExampleSite() : EXAMPLE_HOST;
  const args = command
    .replace(/^\$ (npx )?robotskit /, '')
    .replaceAll(EXAMPLE_HOST, host)
    .split(' ');
  // What a command writes must not land in the repository.
  const cwd = createProject();
  symlinkSync(join(root, 'examples'), join(cwd, 'examples'), 'junction');
  const { stdout, stderr } = await robotskit(args, { cwd });
  const printed = (stdout || stderr)
    .replaceAll(host, EXAMPLE_HOST)
    // This count grows with the registry, so the docs leave it out.
    .replace(/and \d+ more(?=, and any unknown crawler)/g, 'and … more');
  expect(printed).toBe(output.join('\n'));
});
