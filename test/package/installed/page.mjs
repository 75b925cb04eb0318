// Run in a project that has installed the package: `robotskit ui` must serve the page and its files.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const server = spawn('node_modules/.bin/robotskit', ['ui', '--no-open', '--port', '0'], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const [printed] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
  const [address] = /http:\S+/.exec(printed);
  const html = await (await fetch(address)).text();
  const assets = [...html.matchAll(/(?:src|href)="([^":]+\.(?:js|css))"/g)].map(([, path]) => path);
  assert(
    assets.some((path) => path.endsWith('.js')),
    `The page has no script: ${html}`,
  );
  for (const path of assets) assert.equal((await fetch(new URL(path, address))).status, 200, path);
} finally {
  server.kill();
}
