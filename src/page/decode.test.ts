import { expect, onTestFinished, test } from 'vitest';
import { hasBrowser, launchBrowser, NO_BROWSER } from '../../test/browser.js';
import { startSite } from '../../test/servers.js';
import { pageRules } from './index.ts';
import { readPage } from './read-page.ts';

const bytes = (text) => Buffer.from(text, 'latin1');
const image = (name) => `<img src="/${name}?q=${name}">`;
const utf16 = (text) => Buffer.from(text, 'utf16le');
const IN_UTF_8 = '/%C3%A9?q=%C3%A9';
const IN_1252 = '/%E2%82%AC%C3%A9?q=%80%E9';
const IN_SHIFT_JIS = '/%E8%A1%A8?q=%95\\';
const PRAGMA = '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=Shift_JIS">';

const PAGES = [
  ['windows-1252 by header', '; charset=ISO-8859-1', bytes(image('\x80\xe9')), IN_1252],
  ['windows-1252 by meta', '', bytes(`<meta charset=cp1252>${image('\x80\xe9')}`), IN_1252],
  ['Shift_JIS by header', ';Charset="sjis"', bytes(image('\x95\\')), IN_SHIFT_JIS],
  ['Shift_JIS by meta', '', bytes(PRAGMA + image('\x95\\')), IN_SHIFT_JIS],
  ['UTF-16 by header', '; charset=utf-16', utf16(image('é')), IN_UTF_8],
  ['UTF-16 by its mark', '; charset=latin1', utf16(`\ufeff${image('é')}`).swap16(), IN_UTF_8],
  ['a header over a meta', '; charset=utf-8', Buffer.from(PRAGMA + image('é')), IN_UTF_8],
  ['an unknown label', '; charset=x', Buffer.from(`<meta charset=utf8>${image('é')}`), IN_UTF_8],
  ['a letter it lacks', '; charset=latin1', bytes(image('&#1078;')), '/%D0%B6?q=%26%231078%3B'],
];

test.each([...PAGES, ['no declaration', '', Buffer.from(image('é')), IN_UTF_8]])(
  '%s',
  (_, charset, body, path) => {
    const { images } = readPage(body, 'https://example.com/', `text/html${charset}`);
    expect(images).toEqual([`https://example.com${path}`]);
  },
);

test('a browser asks for the same addresses', async ({ skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  for (const [name, charset, body, path] of PAGES) {
    const headers = { 'content-type': `text/html${charset}` };
    const site = await startSite({ '/': { headers, body } });
    await page.goto(site.origin);
    expect(
      site.requests.map(({ url }) => url),
      name,
    ).toContain(path);
  }
});

test('pageRules takes the encoding from headers, even those that can be read only once', () => {
  const html = utf16('<meta name=robots content=noindex>');
  const all = { 'Content-Type': 'text/html; charset=UTF-16LE', 'X-Robots-Tag': 'nofollow' };
  const rules = pageRules({ html, headers: new Headers(all).entries() }, 'Googlebot');
  expect(rules).toMatchObject({ noindex: true, nofollow: true });
});
