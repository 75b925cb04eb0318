import { expect, test } from 'vitest';
import { accessibilityViolations } from '../../test/browser.js';
import { startSite } from '../../test/servers.js';
import { startUi } from '../../test/ui-server.js';
import { readFragment } from '../src/state/share-link.ts';
import { button, eventually, loadSite, openTester, PHONE, sharedLink, urlsOf } from './tester.js';

const contentsOf = (link) => readFragment(new URL(link).hash);
const verdictsOf = (page) => page.locator('tbody tr td:first-of-type').allInnerTexts();

test('the dialog shows the link’s URLs, and both sides learn what was changed or left out', async () => {
  const file = 'User-agent: *\nDisallow: /*?token=abc\nDisallow: /login\n';
  const sender = await openTester({ file, viewport: PHONE });
  await urlsOf(sender).fill('/login?user[password]=hunter2\n/a?token=abc\n/a,bob@x.com,5000\n/b');
  const link = await sharedLink(sender);
  const { urls } = await contentsOf(link);
  expect(urls).toBe('/login?user[password]=hidden\n/b');
  expect(await sender.getByLabel('Shared URLs').inputValue()).toBe(urls);
  expect(await sender.getByRole('dialog').innerText()).toMatch(
    /Changed 1 URL.*Left out 1 URL whose verdict.*Left out 1 row/s,
  );
  expect(await accessibilityViolations(sender)).toEqual([]);

  const receiver = await openTester({ url: link });
  await receiver
    .getByRole('alert')
    .getByText(/in 1 URL.*leaves out 2 rows/)
    .waitFor();
  await eventually(() => verdictsOf(receiver)).toEqual(['✕', '✓']);
});

test('the dialog names the site that the link holds, and says when it has no URLs', async () => {
  const { origin } = await startSite({ '/robots.txt': '# live\n' });
  const page = await openTester({ url: (await startUi()).address });
  await loadSite(page, origin);
  await page.getByRole('heading', { name: origin }).waitFor();
  const link = await sharedLink(page);
  expect((await contentsOf(link)).site).toBe(origin);
  expect(await page.getByLabel('In the link').innerText()).toMatch(
    new RegExp(`address: ${origin}.*No URLs`, 's'),
  );
  await button(page, 'Close').click();
  await urlsOf(page).fill('/mine');
  await page.goto(link);
  await page.getByRole('alert').getByText('the list is still your own').waitFor();
});

test('the site that the sender chose goes with the link', async () => {
  const sender = await openTester({ file: 'User-agent: *\nDisallow: /b\n' });
  await urlsOf(sender).fill('https://a.example/a\nhttps://b.example/b');
  await sender.locator('tbody tr td:first-of-type').last().click();
  await sender
    .getByRole('button', { name: /b\.example/ })
    .last()
    .click();
  await sender.getByText('for https://b.example').first().waitFor();
  const seen = await verdictsOf(sender);
  expect(seen[1]).toBe('✕');
  const receiver = await openTester({ url: await sharedLink(sender) });
  await eventually(() => verdictsOf(receiver)).toEqual(seen);
});

test('both sides learn that a broken sitemap is in the link only in part', async () => {
  const sender = await openTester({ file: 'User-agent: *\nDisallow: /b\n' });
  await urlsOf(sender).fill('<urlset><url><loc>https://a.example/b</loc></url><url><loc>https://a');
  const link = await sharedLink(sender);
  await sender.getByRole('dialog').getByText('sitemap that cannot be read').waitFor();
  const receiver = await openTester({ url: link });
  await receiver.getByRole('alert').getByText('could be read only in part').waitFor();
});
