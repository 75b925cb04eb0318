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
import { statesOf } from '../page-states.ts';
import { auditHtml } from './index.tsx';

const SITE = 'https://shop.example';
const HOSTILE = `"'></script></title><img src=x onerror="document.title='run'"><!--`;
const agents = ['Googlebot', 'GPTBot'];
const NO_SITEMAP = { urls: 0, open: [0, 0], blocked: [0, 0] };
const times = (length, make) => Array.from({ length }, (_, i) => make(i));

/** `text` goes into every field that a site or a user controls. */
function reportWith({ text = 'text', url = `${SITE}/cart`, rows = 6 } = {}) {
  const rule = { line: 2, type: 'disallow', pattern: `/${text}` };
  const examples = times(5, () => ({ url, rule, detail: text, file: url, linkedFrom: [url] }));
  const finding = (severity) => ({
    id: text,
    severity,
    message: `${severity} ${text}`,
    advice: text,
    agents: [text],
    count: 900,
    counts: [{ agent: text, count: 900 }],
    rules: [{ rule, file: url, count: 900, weight: 5 }],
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
    note: text,
    verdict: { level: 'error', message: text },
    traffic: { column: text, urls: 9, total: 9, blocked: [], message: `${text}.` },
    sample: { pages: rows, of: 1e6 },
    fetchAs: text,
    owner: false,
    interrupted: false,
    findings: ['error', 'warning', 'info'].map(finding),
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
    rules: times(rows, (i) => ({
      ...rule,
      text: `Disallow: ${rule.pattern}`,
      agents,
      urls: i,
      example: url,
    })),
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
  const finding = {
    id: 'lint/a',
    severity: 'error',
    message,
    agents: [],
    count: 2,
    counts: [],
    rules: [],
    examples,
  };
  const html = auditHtml({ ...reportWith(), findings: [finding] });
  expect(html.slice(html.indexOf('<main')).match(/line \d: Write [^.]*/g)).toEqual([
    'line 2: Write <code>/a2</code>',
    'line 7: Write <code>/a7</code>',
  ]);
});

test.each(['ok', 'warning', 'incomplete'])('the verdict %s is green only if it is ok', (level) => {
  const verdict = { level, message: 'The verdict.' };
  const html = auditHtml({ ...reportWith(), findings: [], verdict });
  const tone = level === 'ok' ? 'good' : 'warn';
  expect(html).toContain(`<div class="outcome ${tone}"><p class="headline">The verdict.</p>`);
});

test('a client sees no local path, no heading without a remedy, and no "Info"', () => {
  const report = reportWith();
  const findings = report.findings.map(({ advice: _, ...finding }) => finding);
  for (const draft of ['/home/seo/clients/new.txt', 'C:\\Users\\seo\\new.txt']) {
    const notChecked = [{ code: 'bad-input', message: `${draft}: use --weight.`, failed: true }];
    const html = auditHtml({ ...report, findings, draft, notChecked });
    expect(html).toContain('could not be read');
    expect(html).toContain('The draft new.txt,');
    expect(html).not.toMatch(/seo|--weight|What to do|Info/);
  }
});

test('a client is told which pages robots.txt kept the audit from', () => {
  const problem = `${SITE}/robots.txt does not allow robotskit there`;
  const pages = [{ url: `${SITE}/cart`, problem, redirects: [], verdicts: [] }];
  const message = `Pages that were not fetched: ${problem}.`;
  const notChecked = [{ code: 'closed-by-rule', message, failed: false }];
  expect(auditHtml({ ...reportWith(), pages, notChecked })).toContain(
    `The content of pages such as ${SITE}/cart: robots.txt blocks them, and this audit obeys it.`,
  );
});

test('a note on how the list was read stands beside the traffic', () => {
  const html = auditHtml({ ...reportWith(), listNotes: ['The weight is of the last 28 days.'] });
  expect(html).toContain('</strong></p><p>The weight is of the last 28 days.</p>');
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
    expect(await page.locator('main code').first().textContent()).toBe(
      `line 2: Disallow: /${HOSTILE}`,
    );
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
    await page.getByLabel('Which pages').selectOption('blocked');
    expect(await rows.allTextContents()).toEqual([expect.stringContaining('/cart/5x')]);
    expect(await page.locator('#pages output').textContent()).toBe('1 of 6');
  });

  async function filterOf(report, chapter) {
    const { page, errors } = await open(report);
    const counter = page.locator(`#${chapter} output`);
    const type = async (text) => {
      await page.getByLabel(`Filter ${chapter}`).fill(text);
      expect(errors).toEqual([]);
      return counter.textContent();
    };
    return { page, type };
  }

  const pageAt = (path, code = 'indexable') => ({
    url: new URL(path, SITE).href,
    status: 200,
    redirects: [],
    verdicts: [
      {
        agent: 'Googlebot',
        canFetch: code !== 'blocked',
        canIndex: { indexable: 'yes', noindex: 'no', blocked: 'url-only' }[code],
        noindex: code === 'noindex' || undefined,
        code,
        why: code === 'indexable' ? 'It is allowed, and has no noindex.' : code,
      },
      { agent: 'GPTBot', canFetch: false, canIndex: 'not-applicable', why: 'Blocked.' },
    ],
  });

  test('pages are filtered by their data, and not by the words in their rows', async () => {
    const pages = [
      ...['/', '/Каталог/чай', '/a b', '/100%', '/café'].map((path) => pageAt(path)),
      pageAt('/old', 'noindex'),
      pageAt('/cart', 'blocked'),
      pageAt('/cart?a=1&b=2', 'blocked'),
    ];
    const { type } = await filterOf({ ...reportWith(), pages, totals: NO_SITEMAP }, 'pages');
    const counts = [
      ['noindex', 1],
      ['blocked', 2],
      ['allowed', 0],
      ['каталог', 1],
      [encodeURI('Каталог').toLowerCase(), 1],
      [` ${SITE}/Каталог/чай#top `, 1],
      [pages[1].url, 1],
      [`${SITE}/cart?a=1&b=2`, 1],
      ['/a%20b', 1],
      ['100%', 1],
      ['cafe\u0301', 1],
      ['gptbot blocked', 8],
      ['noindex', 1],
    ];
    for (const [text, count] of counts) expect(await type(text), text).toBe(`${count} of 8`);
  });

  test('rules are filtered by the crawlers that read them', async () => {
    const all = ['Googlebot', 'bingbot', 'Applebot', 'DuckDuckBot', 'GPTBot'];
    const rules = times(13, (line) => ({
      line,
      type: 'disallow',
      pattern: `/${line}`,
      text: `Disallow: /${line}`,
      urls: line % 2,
      agents: line < 12 ? all.slice(0, -1) : ['GPTBot'],
    }));
    const { page, type } = await filterOf({ ...reportWith(), agents: all, rules }, 'rules');
    expect(await page.textContent('#rules')).toContain('Googlebot and all others but GPTBot');
    expect(await type('Googlebot')).toBe('12 of 13');
    expect(await type('Googlebot unused')).toBe('6 of 13');
    expect(await type('GPTBot')).toBe('1 of 13');
  });

  test('the counter counts rows that are past the limit, or says that it cannot', async () => {
    const pages = times(3000, (i) => pageAt(`/p${i}x`, i < 1800 ? 'indexable' : 'blocked'));
    const { page, type } = await filterOf({ ...reportWith(), pages }, 'pages');
    expect(await type('blocked')).toBe(
      '1,200 of 3,000; 1,000 of them are listed; the first 15 are shown',
    );
    await page.getByRole('button', { name: 'Show all 1,000' }).click();
    expect(await page.locator('#pages tbody tr:not([hidden])').count()).toBe(1000);
    expect(await type('/p7x')).toBe('0 of 1,000; 2,000 more are not listed, and were not searched');
  });

  test('the counter takes in the pages that a crawl did not list, and owns up to other blocked URLs', async () => {
    const pages = times(6, (i) => pageAt(`/p${i}`, i < 2 ? 'blocked' : 'indexable'));
    const unlisted = [{ states: statesOf(pageAt('/', 'noindex')), count: 2000 }];
    const totals = { urls: 30, open: [4, 28], blocked: [26, 2] };
    const report = { ...reportWith(), pages, totals, crawl: { traps: [], unlisted } };
    const { type } = await filterOf(report, 'pages');
    expect(await type('noindex')).toBe('2,000 of 2,006; 0 of them are listed');
    expect(await type('blocked')).toBe(
      '2 of 2,006; at least 24 more blocked outside this table: see Findings',
    );
    expect(await type('blocked GPTBot')).toBe('2,006 of 2,006; 6 of them are listed');
  });

  test('a title and a note stay text, and the note keeps its lines', async () => {
    const note = `Dear Ann,\n${HOSTILE}${'.'.repeat(2000)}`;
    const { page } = await open({ ...reportWith(), title: HOSTILE, note }, { bypassCSP: true });
    expect([await page.title(), await page.textContent('h1')]).toEqual([HOSTILE, HOSTILE]);
    expect(await page.innerText('.note')).toBe(note);
  });

  test('on paper, 13 crawlers that all fare differently fit with no word broken', async () => {
    const names = times(13, (i) => `Googlebot${'abcdefghijklm'[i]}Image`);
    const tally = { urls: 13, open: times(13, (i) => i), blocked: times(13, (i) => 13 - i) };
    const sections = [{ name: '/products/', ...tally }];
    const report = { ...reportWith(), agents: names, totals: tally, sections };
    // A4 less its margins.
    const { page } = await open(report, { viewport: { width: 688, height: 1000 } });
    await page.emulateMedia({ media: 'print' });
    const lines = await page.$$eval('.map thead th + th', (cells) =>
      cells.map((cell) => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
      }),
    );
    expect(lines).toEqual(times(13, () => 1));
    const overflows = (maps) => maps.some((map) => map.scrollWidth > map.clientWidth);
    expect(await page.$$eval('.map', overflows)).toBe(false);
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
      'under 0.1% blocked',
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
