import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { createProject } from './project.js';
import { freePort } from './redis.js';

export const hasNginx = spawnSync('nginx', ['-v']).status === 0;
export const NO_NGINX = 'needs nginx on the PATH';

const TEMPORARY = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** A server of the test's own on loopback, with these directives in its two blocks. */
export async function startNginx({ http = '', server }) {
  const port = await freePort();
  const folder = createProject({
    'nginx.conf': `daemon off; master_process off; pid pid; error_log stderr; events {}
      http { access_log off; ${TEMPORARY.map((name) => `${name}_temp_path ${name};`).join(' ')}
      ${http} server { listen 127.0.0.1:${port}; ${server} } }`,
  });
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf'], { stdio: 'inherit' });
  const exited = once(nginx, 'exit');
  const stop = async () => void (await (nginx.kill() && exited));
  onTestFinished(stop);
  // A connection that sends nothing leaves no line in the log.
  await vi.waitFor(() => once(connect(port, '127.0.0.1').end(), 'close'), { timeout: 20_000 });
  return { port, folder, stop };
}
