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

async function openReport(draft, args = []) {
  const cwd = createProject();
  const files = {
    'live.txt': HEALTHY_RULES,
    'new.txt': draft,
    'Pages.csv': shopExport('https://shop.example'),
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
