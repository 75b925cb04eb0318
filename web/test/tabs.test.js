// Each tab keeps its own work, whatever the others do.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startUi } from '../../test/ui-server.js';
import {
  append,
  button,
  draftsWith,
  editorOf,
  eventually,
  openTester,
  pickFile,
  reload,
  saved,
  shownText,
  showView,
} from './tester.js';

async function openWith(file, options) {
  const page = await openTester({ file, ...options });
  await saved(page);
  return page;
}

const anotherTab = (page, options) => openWith(undefined, { context: page.context(), ...options });

async function edit(page, text) {
  await append(page, text);
  await saved(page);
}

async function deleteDraft(page, text) {
  const draft = await draftsWith(page, text);
  await button(draft, 'Delete').dblclick();
  await button(draft, 'Delete for good').click();
  await draft.waitFor({ state: 'detached' });
}

const countStored = (page) =>
  page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('robotskit'));
    return resultOf(database.transaction('drafts').objectStore('drafts').count());
  });

test('on a later visit, the work on screen is not among the drafts that can be deleted', async () => {
  const first = await openWith('# mine\n');
  await first.close();
  const page = await anotherTab(first);
  expect(await (await draftsWith(page, '# mine')).count()).toBe(0);
  await button(page, 'Close').click();
  await edit(page, '# more');
  await deleteDraft(page, '# mine');
  await reload(page);
  expect(await shownText(page)).toBe('# mine\n# more');
});

test('a draft that is open in another tab cannot be deleted until that tab is closed', async () => {
  const first = await openWith('# both\n');
  const second = await anotherTab(first);
  await edit(first, '# first');
  const draft = await draftsWith(second, '# first');
  await draft.getByText('In use in another tab').waitFor();
  expect(await button(draft, 'Delete').count()).toBe(0);
  await first.close();
  await reload(second);
  await deleteDraft(second, '# first');
});

test('without locks, as on plain http, a tab puts its deleted draft back', async () => {
  const before = () => delete Navigator.prototype.locks;
  const first = await openWith('# both\n', { before });
  const second = await anotherTab(first, { before });
  await edit(first, '# first');
  const draft = await draftsWith(second, '# first');
  await button(draft, 'Delete').click();
  await button(draft, 'Delete for good').click();
  await second.waitForTimeout(500);
  await eventually(() => countStored(first)).toBe(2);
  await reload(first);
  expect(await shownText(first)).toBe('# both\n# first');
});

test('an unedited tab, and an empty one, come back the same after a reload', async () => {
  const empty = await openTester();
  const first = await openWith('# both\n', { context: empty.context() });
  const unedited = await anotherTab(first);
  await edit(first, '# first');
  await Promise.all([reload(unedited), reload(empty)]);
  expect(await shownText(unedited)).toBe('# both\n');
  await empty.getByText('Start with a file').waitFor();
});

test('a duplicated tab goes its own way', async () => {
  const first = await openWith('# both\n');
  // A window that a page opens inherits its session storage, as a duplicated tab does.
  const [copy] = await Promise.all([
    first.waitForEvent('popup'),
    first.evaluate(() => void window.open(location.href)),
  ]);
  await saved(copy);
  await edit(copy, '# copy');
  await reload(first);
  expect(await shownText(first)).toBe('# both\n');
  await edit(first, '# first');
  await reload(copy);
  expect(await shownText(copy)).toBe('# both\n# copy');
});

test('Back finds the tab’s own work, though other visits have come and gone', async () => {
  const page = await openWith('# mine\n');
  await page.goto(`${page.url()}licenses.txt`);
  for (let visit = 0; visit < 4; visit++) await (await anotherTab(page)).close();
  const last = await anotherTab(page);
  await edit(last, '# last');
  // The unchanged copies that those visits made do not pile up.
  await eventually(() => countStored(last)).toBe(2);
  await page.goBack();
  await editorOf(page).waitFor();
  expect(await shownText(page)).toBe('# mine\n');
});

test('no draft is dropped to make room for another', async () => {
  const page = await openWith('# file 0.\n');
  for (let number = 1; number <= 25; number++) {
    await pickFile(page, `# file ${number}.\n`, `${number}.txt`);
    await page.getByRole('heading', { name: `${number}.txt` }).waitFor();
  }
  await saved(page);
  await reload(page);
  const oldest = await draftsWith(page, '# file 0.');
  await button(page, 'Show 5 more').click();
  await button(oldest, 'Open').click();
  await eventually(() => shownText(page)).toBe('# file 0.\n');
});

test('each tab has its own Build answers, and a draft brings its own', async () => {
  async function folders(page) {
    await showView(page, 'Build');
    return page.getByLabel('Folders and pages', { exact: true });
  }
  const first = await openTester();
  const second = await openTester({ context: first.context() });
  for (const [page, answer] of [
    [first, 'first'],
    [second, 'second'],
  ]) {
    await (await folders(page)).fill(answer);
    await saved(page);
  }
  await reload(first);
  const field = await folders(first);
  expect(await field.inputValue()).toBe('first');
  await button(await draftsWith(first, 'Build answers'), 'Open').click();
  await eventually(() => field.inputValue()).toBe('second');
  await button(first, 'Undo this').click();
  expect(await field.inputValue()).toBe('first');
});

test('a reload follows the command line’s file on disk, but not another file of its name', async () => {
  const ui = await startUi(['robots.txt'], { files: { 'robots.txt': '# named\n' } });
  const page = await openWith(undefined, { url: ui.address });
  writeFileSync(join(ui.cwd, 'robots.txt'), '# changed\n');
  await reload(page);
  await eventually(() => shownText(page)).toBe('# changed\n');
  await pickFile(page, '# other\n');
  await eventually(() => shownText(page)).toBe('# other\n');
  await saved(page);
  await reload(page);
  expect(await shownText(page)).toBe('# other\n');
  await page.goto(ui.address);
  await eventually(() => shownText(page)).toBe('# changed\n');
  expect(await (await draftsWith(page, /# (named|other)/)).count()).toBe(2);
});
