import { expect, onTestFinished, test } from 'vitest';
import { openTester } from '../../test/tester.js';

test.for(['worker', 'jobs'])('the page says so if a %s script does not load', async (name) => {
  const first = await openTester();
  const context = await first.context().browser().newContext();
  onTestFinished(() => context.close());
  await context.route(`**/assets/${name}-*.js`, (route) => route.abort());
  const page = await openTester({ context, file: 'User-agent: *\nDisallow: /a\n' });
  await expect.poll(() => page.locator('body').innerText()).toContain('could not be loaded');
});
