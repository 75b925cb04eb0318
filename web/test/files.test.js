import { expect, test } from 'vitest';
import {
  append,
  button,
  downloaded,
  dropFile,
  editorOf,
  eventually,
  openTester,
  pickFile,
  reload,
  saved,
  shownText,
} from './tester.js';

const FILE = 'User-agent: *\r\nDisallow: /café\r\n';
const SHOWN = 'User-agent: *\nDisallow: /café\n';

test.for([
  ['UTF-16', Buffer.from(`\ufeff${FILE}`, 'utf16le'), 'saved as UTF-16'],
  ['Latin-1', Buffer.from(FILE, 'latin1'), 'is not UTF-8'],
])(
  '%s is judged by its bytes, comes back as it was, and can be converted',
  async ([, file, problem]) => {
    const page = await openTester({ file });
    expect(await shownText(page)).toBe(SHOWN);
    await page.getByRole('region', { name: 'Problems' }).getByText(problem).waitFor();
    await append(page, 'x');
    await button(page, 'Undo').click();
    expect(await downloaded(page)).toEqual(file);
    await button(page, 'Convert to UTF-8').click();
    await page.getByText('No errors or warnings').waitFor();
    expect(await downloaded(page)).toEqual(Buffer.from(FILE));
  },
);

test('a pasted file keeps its line ends', async () => {
  const page = await openTester();
  await editorOf(page).evaluate((editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    editor.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  }, FILE);
  await append(page, 'Allow: /b');
  expect(String(await downloaded(page))).toBe(`${FILE}Allow: /b`);
});

test('a file dropped on the editor is opened, not inserted', async () => {
  const page = await openTester({ file: '# old\n' });
  await dropFile(editorOf(page), FILE, 'dropped.txt');
  await page.getByRole('heading', { name: 'dropped.txt' }).waitFor();
  expect(await shownText(page)).toBe(SHOWN);
});

test('asks before another file replaces edits', async () => {
  const page = await openTester({ file: '# first\n' });
  await append(page, '# mine');
  await pickFile(page, '# second\n');
  await button(page, 'Keep my work').click();
  expect(await shownText(page)).toBe('# first\n# mine');
  await pickFile(page, '# second\n');
  await button(page, 'Replace').click();
  await eventually(() => shownText(page)).toBe('# second\n');
});

test('refuses a file over 5 MB, and keeps the draft', async () => {
  const page = await openTester({ file: FILE });
  await pickFile(page, Buffer.alloc(5_000_001));
  await page.getByRole('alert').getByText('over 5 MB').waitFor();
  expect(await shownText(page)).toBe(SHOWN);
});

test('on a static host, says what loading from a site needs', async () => {
  const page = await openTester();
  await button(page, 'Load site').click();
  expect(await page.getByRole('dialog').textContent()).toContain('robotskit ui');
});

test('editing one of several equal lines leaves the ends of all, over a reload too', async () => {
  const page = await openTester({ file: 'Allow: /a\r\nAllow: /a\nAllow: /a\r\nAllow: /a\n' });
  await editorOf(page).press('Control+Home');
  for (const key of ['End', 'b']) await page.keyboard.press(key);
  await saved(page);
  await reload(page);
  await editorOf(page).press('Control+Home');
  for (const key of ['ArrowDown', 'Shift+ArrowDown', 'Delete']) await page.keyboard.press(key);
  expect(String(await downloaded(page))).toBe('Allow: /ab\r\nAllow: /a\r\nAllow: /a\n');
  await button(page, 'Undo').click();
  expect(String(await downloaded(page))).toBe('Allow: /ab\r\nAllow: /a\nAllow: /a\r\nAllow: /a\n');
});
