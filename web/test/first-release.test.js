// The JSON file holds what the first release stored, shared and downloaded in one session.
import { expect, test } from 'vitest';
import { fragmentOf } from '../src/state/share-link.ts';
import sample from './first-release.json' with { type: 'json' };
import {
  append,
  button,
  downloaded,
  draftsWith,
  eventually,
  openTester,
  reload,
  saved,
  showView,
  urlsOf,
} from './tester.js';

/** Opens the page for the first time in a profile that the release has used. */
async function openAfterUpgrade(stored) {
  const earlier = await openTester();
  await earlier.evaluate(async ({ draft, urls, build }) => {
    localStorage.setItem('robotskit.build', build);
    if (!draft) return;
    const request = indexedDB.open('robotskit');
    await new Promise((resolve) => request.addEventListener('success', resolve));
    const transaction = request.result.transaction(['drafts', 'urls'], 'readwrite');
    draft.loaded.bytes = Uint8Array.from(atob(draft.loaded.bytes), (byte) => byte.charCodeAt(0));
    transaction.objectStore('drafts').put(draft, draft.id);
    transaction.objectStore('urls').put(urls, draft.id);
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  }, stored);
  return openTester({ context: earlier.context() });
}

async function expectFileAndList(page) {
  await showView(page, 'Test');
  await eventually(() => urlsOf(page).inputValue()).toBe(sample.urls);
  expect((await downloaded(page)).toString('base64')).toBe(sample.download);
  await page.getByText(`2 URLs for ${sample.draft.site}`).waitFor();
  await eventually(() => page.locator('tbody td').allInnerTexts()).toEqual(['✕', '✓']);
}

async function expectAnswers(page) {
  await showView(page, 'Build');
  expect(await page.getByLabel('Folders and pages', { exact: true }).inputValue()).toBe('private');
  expect(await page.getByLabel('Shut out AI training').isChecked()).toBe(true);
}

test('its draft and Build answers open whole, at the start and from Drafts', async () => {
  const page = await openAfterUpgrade(sample);
  await saved(page);
  await reload(page);
  await expectFileAndList(page);
  await expectAnswers(page);
  await append(page, '\n# later');
  await button(await draftsWith(page, '4 lines'), 'Open').click();
  await button(page, 'Replace').click();
  await expectFileAndList(page);
  await expectAnswers(page);
});

test('its Build answers open without a draft', async () => {
  await expectAnswers(await openAfterUpgrade({ build: sample.build }));
});

test('its link opens whole', async () => {
  const page = await openTester();
  await page.goto(page.url() + sample.fragment);
  await expectFileAndList(page);
});

test('its link with figures after commas keeps its verdicts', async () => {
  const page = await openTester();
  const bytes = Buffer.from('User-agent: *\nDisallow: /a,12');
  const shared = { bytes, urls: '/a,12,3\n/b,14,5', crawlers: ['GPTBot'] };
  await page.goto(page.url() + (await fragmentOf(shared)));
  await eventually(() => page.locator('tbody td').allInnerTexts()).toEqual(['✕', '✓']);
});
