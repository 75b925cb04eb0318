import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import {
  accessibilityViolations,
  hasBrowser,
  launchBrowser,
  NO_BROWSER,
} from '../../../test/browser.js';
import { createProject } from '../../../test/project.js';
import { auditHtml } from './index.tsx';

const SITE = 'https://shop.example';
const HOSTILE = `"'></script></title><img src=x onerror="document.title='run'"><!--`;
const agents = ['Googlebot', 'GPTBot'];
const times = (length, make) => Array.from({ length }, (_, i) => make(i));

/** `text` goes into every field that a site or a user controls. */
function reportWith({ text = 'text', url = `${SITE}/cart`, rows = 6 } = {}) {
  const rule = { line: 2, type: 'disallow', pattern: `/${text}` };
  const examples = times(5, () => ({ url, rule, detail: text, file: url }));
  const finding = (severity) => ({
    id: text,
    severity,
    message: `${severity} ${text}`,
    advice: text,
    agents: [text],
    count: 900,
    examples,
  });
  const verdicts = (isOpen) =>
    agents.map((agent) => ({
      agent,
      canFetch: isOpen,
      canIndex: isOpen ? 'yes' : 'url-only',
      why: text,
    }));
  return {
    version: 1,
    site: SITE,
    date: '2027-01-02T10:00:00Z',
    agents,
    draft: text,
    fetchAs: text,
    owner: false,
    interrupted: false,
    findings: ['info', 'error', 'warning'].map(finding),
    notChecked: [{ message: text, failed: false }],
    totals: { urls: 1e6, open: [1e6 - 1, 0], blocked: [1, 1e6] },
    sections: times(51, () => ({ name: text, urls: 10, open: [10, 0], blocked: [0, 0] })),
    pages: times(rows, (i) => ({
      url: `${url}/${i}x`,
      source: 'sitemap',
      status: 200,
      problem: text,
      redirects: [url],
      canonical: `${url}?c`,
      verdicts: verdicts(i < rows - 1),
    })),
    copies: [{ url, state: 'different', detail: text }],
    sitemaps: times(Math.min(rows, 1000), () => ({ url, urls: 1000, problem: text })),
    sitemapCount: rows,
    rules: times(rows, (i) => ({ ...rule, agents, urls: i, example: url })),
  };
}

test('a huge audit stays small, says what it left out, and keeps the pages in trouble', () => {
  const html = auditHtml(reportWith({ rows: 20_000 }));
  expect(html.length).toBeLessThan(2e6);
  expect(html).toContain('1,000 of 20,000 pages are shown');
  expect(html).toContain('/19999x');
});

test('a lint finding tells each case once, with its code set as code', () => {
  const examples = [2, 7].map((line) => ({ detail: `line ${line}: Write \`/a${line}\`.` }));
  const message = `robots.txt, ${examples[0].detail}`;
  const finding = { id: 'lint/a', severity: 'error', message, agents: [], count: 2, examples };
  const html = auditHtml({ ...reportWith(), findings: [finding] });
  expect(html.match(/line \d: Write [^.]*/g)).toEqual([
    'line 2: Write <code>/a2</code>',
    'line 7: Write <code>/a7</code>',
  ]);
});

test('an audit that was cut short is not called clean', () => {
  const clean = { ...reportWith(), findings: [] };
  expect(auditHtml(clean)).toContain('No problems found');
  for (const change of [{ interrupted: true }, { notChecked: [{ message: 'x', failed: true }] }]) {
    expect(auditHtml({ ...clean, ...change })).toContain('The audit is incomplete');
  }
});

describe('in a browser', { timeout: 120_000 }, () => {
  beforeEach(({ skip }) => skip(!hasBrowser, NO_BROWSER));

  async function open(report, options) {
    const file = join(createProject(), 'report.html');
    writeFileSync(file, auditHtml(report));
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage(options);
    const [requests, errors] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => errors.push(message.text()));
    await page.goto(pathToFileURL(file).href);
    return { page, requests, errors };
  }

  test.each([
    `${SITE}/${HOSTILE}`,
    'javascript:alert(1)',
    ' JavaScript://https://a/%0aalert(1)',
    'data:text/html,x',
  ])('hostile text stays text even without the policy, with the address %s', async (url) => {
    const { page, requests, errors } = await open(reportWith({ text: HOSTILE, url }), {
      bypassCSP: true,
    });
    expect(await page.locator('img, [onerror]').count()).toBe(0);
    expect(await page.locator('code').first().textContent()).toBe(`line 2: Disallow: /${HOSTILE}`);
    expect(await page.locator(`a:not([href^="#"], [href^="${SITE}/"])`).count()).toBe(0);
    expect([requests, errors]).toEqual([[page.url()], []]);
  });

  test("the policy admits the report's own script and no other", async () => {
    const { page, errors } = await open(reportWith());
    expect(errors).toEqual([]);
    await page.evaluate(() => {
      document.body.append(
        Object.assign(document.createElement('script'), { text: 'document.title = "run"' }),
      );
    });
    expect(await page.title()).toBe(`robots.txt audit of ${SITE}`);
  });

  test('tables filter by text and by trouble', async () => {
    const { page } = await open(reportWith());
    const rows = page.locator('#pages tbody tr:visible');
    await page.getByLabel('Filter pages').fill('CART 3x');
    expect(await rows.allTextContents()).toEqual([expect.stringContaining('/cart/3x')]);
    await page.getByLabel('Filter pages').clear();
    await page.getByLabel('Only blocked or not indexable').check();
    expect(await rows.allTextContents()).toEqual([expect.stringContaining('/cart/5x')]);
    expect(await page.locator('#pages output').textContent()).toBe('1 of 6 shown');
  });

  test('without scripts it shows the worst first, every row, and access in words', async () => {
    const { page } = await open(reportWith(), { javaScriptEnabled: false });
    expect(await page.locator('h3').allTextContents()).toEqual([
      'error text',
      'warning text',
      'info text',
    ]);
    expect(await page.locator('#pages tbody tr:visible').count()).toBe(6);
    expect(await page.locator('input:visible').count()).toBe(0);
    expect((await page.locator('.state').allTextContents()).slice(0, 4)).toEqual([
      '<1% blocked',
      'Blocked',
      'Open',
      'Unknown',
    ]);
  });

  test('printing unfolds the examples', async () => {
    const { page } = await open(reportWith());
    await page.pdf();
    expect(await page.locator('details[open]').count()).toBe(3);
  });

  test.each([
    ['light', 1280],
    ['dark', 360],
  ])('in %s at %i pixels it fits and passes axe-core', async (colorScheme, width) => {
    const long = 'long'.repeat(40);
    const { page } = await open(reportWith({ text: long, url: `${SITE}/${long}` }), {
      colorScheme,
      viewport: { width, height: 800 },
    });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
    expect(await accessibilityViolations(page)).toEqual([]);
  });
});
