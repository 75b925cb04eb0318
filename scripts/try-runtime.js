// Says which entry points of the built package work on the runtime that runs this file, for the
// table in docs/library.md: `bun scripts/try-runtime.js`, or `deno run -A scripts/try-runtime.js`.
import { createServer } from 'node:http';
import { robots } from 'robotskit/express';
import { USES } from '../test/entry-uses.js';

const CONFIG = { rules: { disallow: '/cart' } };
const middleware = robots(CONFIG);
const server = createServer((request, response) =>
  middleware(request, response, () => response.end('Hello')),
);
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const site = `http://127.0.0.1:${server.address().port}`;
const OPTIONS = { userAgent: 'FooBot', allowPrivateNetwork: true };

async function obeys(client) {
  const page = await client.fetch(`${site}/`);
  const refusal = await client.fetch(`${site}/cart`).catch((error) => error);
  return (await page.text()) === 'Hello' && refusal.name === 'BlockedError';
}

const uses = {
  ...USES,
  'robotskit/express': async () =>
    (await (await fetch(`${site}/robots.txt`)).text()).includes('Disallow: /cart'),
  'robotskit/next': async ({ robots }) => {
    const response = await robots(CONFIG).GET(new Request(`${site}/robots.txt`));
    return (await response.text()).includes('Disallow: /cart');
  },
  'robotskit/client': ({ createClient }) => obeys(createClient(OPTIONS)),
  'robotskit/client with fetch': ({ createClient }) => obeys(createClient({ ...OPTIONS, fetch })),
  'robotskit/audit': async ({ audit }) => (await audit(site, OPTIONS)).pages.length > 0,
};

for (const [name, use] of Object.entries(uses)) {
  const result = await import(name.split(' ')[0]).then(use).catch((error) => error.message);
  console.log(`${name}: ${result}`);
  if (result !== true) process.exitCode = 1;
}
process.exit();
