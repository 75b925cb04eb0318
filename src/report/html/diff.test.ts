import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import {
  accessibilityViolations,
  hasBrowser,
  launchBrowser,
  NO_BROWSER,
} from '../../../test/browser.js';
import { robotskit } from '../../../test/cli.js';
import { createProject } from '../../../test/project.js';
import { HEALTHY_RULES, shopExport } from '../../../test/shop.js';

const HOSTILE = '<img/src=x>';

async function openReport(draft, args = [], list = shopExport('https://shop.example')) {
  const cwd = createProject();
  const files = {
    'live.txt': HEALTHY_RULES,
    'new.txt': draft,
    'Pages.csv': list,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  await robotskit(['diff', join(cwd, 'live.txt'), 'new.txt', ...args, '-o', 'diff.html'], { cwd });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  await page.goto(pathToFileURL(join(cwd, 'diff.html')).href);
  expect(await page.content()).not.toContain(cwd);
  return page;
}

test('it leads with traffic, has every change, and filters the changed URLs', async ({ skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const rules = [
    '/de/',
    '/guides/',
    `/${HOSTILE}`,
    ...Array.from({ length: 119 }, (_, i) => `/x${i}/`),
  ];
  const draft = HEALTHY_RULES + rules.map((path) => `Disallow: ${path}\n`).join('');
  const page = await openReport(draft, ['--urls', 'Pages.csv', '--by', 'url']);
  expect(await page.textContent('.outcome.bad .headline')).toBe(
    'This draft blocks 320 URLs with 1,100 clicks (1%) for Googlebot.',
  );
  expect(await page.locator('table[aria-label="Now blocked"] tbody tr').count()).toBe(122);
  expect(await page.textContent('#changes')).toContain(HOSTILE);
  expect(await page.locator('img').count()).toBe(0);

  await page.getByLabel('Filter URLs').fill('blocked /guides/');
  expect(await page.textContent('#urls output')).toBe('20 of 320; the first 15 are shown');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  expect(await accessibilityViolations(page)).toEqual([]);
});

test('files that mean the same get a green verdict', async ({ skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const page = await openReport(`# A comment\n${HEALTHY_RULES}`);
  expect(await page.textContent('.outcome.good')).toMatch(/^Proved: no URL changes/);
});

const BLOCKS_A = `${HEALTHY_RULES}Disallow: /a\n`;
const WITH_LIST = ['--urls', 'Pages.csv', '--site', 'https://shop.example'];

test('a list of another site is "Not checked", and the report says why', async ({ skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const page = await openReport(BLOCKS_A, WITH_LIST, 'URL,Clicks\nhttps://other.example/a,5\n');
  expect(await page.textContent('#changes tbody td:last-child')).toBe('Not checked');
  expect(await page.textContent('.panels')).toContain('the address is on another site');
});

test('an unjudged row does not hide a bad weight', async ({ skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const rows = ['other.example/a,5', 'shop.example/a,many', 'shop.example/b,7', 'shop.example/c,1'];
  const list = ['URL,Clicks', ...rows.map((row) => `https://${row}`)].join('\n');
  const panels = await (await openReport(BLOCKS_A, WITH_LIST, list)).textContent('.panels');
  expect(panels).toContain('1 row of the URL list could not be judged');
  expect(panels).toMatch(/Pages\.csv: .*many/);
});

test('the filter finds a URL for a crawler that another rule blocks it for', async ({ skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const draft = `${HEALTHY_RULES}Disallow: /guides/\n\nUser-agent: bingbot\nDisallow: /g\n`;
  const page = await openReport(draft, WITH_LIST);
  await page.getByLabel('Filter URLs').fill('bingbot blocked');
  expect(await page.textContent('#urls output')).toMatch(/^20 of 20;/);
});
