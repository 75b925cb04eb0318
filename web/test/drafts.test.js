import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  append,
  button,
  downloaded,
  editorOf,
  eventually,
  openTester,
  reload,
  saved,
  sharedLink,
  shownText,
  urlsOf,
} from './tester.js';

test('the draft, its loaded file and the URLs survive a reload', async () => {
  const file = Buffer.from('# caf\xe9\r\n', 'latin1');
  const page = await openTester({ file });
  await append(page, '#');
  await urlsOf(page).fill('/a\n/b');
  await saved(page);
  await reload(page);
  expect(await shownText(page)).toBe('# café\n#');
  expect(await urlsOf(page).inputValue()).toBe('/a\n/b');
  await editorOf(page).press('Control+End');
  await page.keyboard.press('Backspace');
  expect(await downloaded(page)).toEqual(file);
});

test('two tabs keep their own work, and that of a closed tab can be had back', async () => {
  const first = await openTester({ file: '# both\n' });
  await saved(first);
  const second = await openTester({ context: first.context() });
  for (const [page, text] of [
    [first, '# first'],
    [second, '# second'],
  ]) {
    await append(page, text);
    await saved(page);
  }
  await Promise.all([reload(first), reload(second)]);
  expect([await shownText(first), await shownText(second)]).toEqual([
    '# both\n# first',
    '# both\n# second',
  ]);
  await second.close();
  await button(first, 'Drafts').click();
  await button(first, 'Open').click();
  await button(first, 'Replace').click();
  await eventually(() => shownText(first)).toBe('# both\n# second');
});

test('says so when storage is unavailable', async () => {
  const page = await openTester({ file: '# a\n', before: () => delete globalThis.indexedDB });
  await page.getByRole('alert').getByText('does not let the tester keep a draft').waitFor();
});

test('says so when storage is full', async () => {
  const page = await openTester();
  const devTools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await append(page, '# a');
  await page.getByRole('alert').getByText('storage is full').waitFor();
});

test('opens a draft of format 1, and leaves a later format alone', async () => {
  const page = await openTester();
  await page.evaluate(async () => {
    const request = indexedDB.open('robotskit');
    await new Promise((resolve) => request.addEventListener('success', resolve));
    const transaction = request.result.transaction(['drafts', 'urls'], 'readwrite');
    const loaded = { name: 'old.txt', bytes: Uint8Array.of(35, 13, 10) };
    const draft = {
      version: 1,
      id: 'a',
      savedAt: 1,
      text: '#\n# b',
      loaded,
      asUtf8: false,
      site: 'https://example.com',
      crawlers: ['GPTBot'],
    };
    transaction.objectStore('drafts').put(draft, 'a');
    transaction.objectStore('drafts').put({ version: 2, id: 'b', savedAt: 2 }, 'b');
    transaction.objectStore('urls').put('/kept', 'a');
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  });
  await reload(page);
  expect(String(await downloaded(page))).toBe('#\r\n# b');
  expect(await urlsOf(page).inputValue()).toBe('/kept');
});

test('a link carries the bytes and URLs, and asks before it replaces edits', async () => {
  const file = Buffer.from('\ufeff# shared\r\n', 'utf16le');
  const sender = await openTester({ file });
  await urlsOf(sender).fill('/shared');
  const link = await sharedLink(sender);

  const page = await openTester({ url: link });
  await page.getByRole('heading', { name: 'Shared file' }).waitFor();
  expect(await downloaded(page)).toEqual(file);
  expect(await urlsOf(page).inputValue()).toBe('/shared');
  await append(page, '# mine');
  await saved(page);
  await page.goto(link.slice(0, -20));
  await page.getByRole('alert').getByText('This link is damaged').waitFor();
  await page.goto(link);
  await button(page, 'Keep my work').click();
  await reload(page);
  expect(await shownText(page)).toBe('# shared\n# mine');
});

test('a link that unpacks to 45 MB is refused, and the draft stays', async () => {
  const bomb = gzipSync(Buffer.alloc(45_000_000));
  const page = await openTester({ file: 'User-agent: *\n' });
  await page.goto(`${page.url()}#v1.${bomb.toString('base64url')}`);
  await page.getByRole('alert').getByText('more than 2 MB').waitFor();
  expect(`${await downloaded(page)}`).toBe('User-agent: *\n');
});

test('a link holds only the URLs of an export, less their credentials', async () => {
  const page = await openTester({ file: '# a\n' });
  async function sharedUrls(note) {
    const packed = Buffer.from((await sharedLink(page)).split('#v1.')[1], 'base64url');
    await page.getByRole('dialog').getByText(note).waitFor();
    await button(page, 'Close').click();
    return JSON.parse(String(gunzipSync(packed)).split('\n')[0]).urls;
  }
  const list = 'Old,New,Revenue\nhttps://a.example/old,https://me:pw@a.example/new,1200';
  await urlsOf(page).fill(list);
  expect(await sharedUrls('The link has no URLs')).toBe('');
  await button(page, 'Use column New').click();
  expect(await sharedUrls('only 1 URL')).toBe('https://a.example/new');
  expect(await urlsOf(page).inputValue()).toBe(list);
});
