import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { BIN } from './cli.js';
import { createProject } from './project.js';

/** Runs the built `robotskit ui` until the test ends. Gives the printed address and its parts. */
export async function startUi(
  args = [],
  { files, input = '', env, flags = ['--no-open', '--port', '0'] } = {},
) {
  const cwd = createProject(files);
  const child = spawn(process.execPath, [BIN, 'ui', ...args, ...flags], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  onTestFinished(() => child.kill());
  child.stdin.end(input);
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const printed = await new Promise((resolve, reject) => {
    child.stdout.once('data', resolve);
    child.once('close', () => reject(new Error(stderr)));
  });
  const { href, origin, port, searchParams } = new URL(/http:\S+/.exec(printed)[0]);
  const stop = (signal) => child.kill(signal) && once(child, 'close');
  return { address: href, origin, port, token: searchParams.get('token'), cwd, stop };
}
