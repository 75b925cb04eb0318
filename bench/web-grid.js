// The page's grid in Chromium. Times run from the input event to the frame that shows its result.

import { inBrowser, open, timeOf } from './in-browser.js';
import { heading, median, report } from './measure.js';

const rules = Array.from(
  { length: 60 },
  (_, i) => `Disallow: /part-${i}/${i % 3 ? '' : '*?sort='}`,
);
const FILE = `User-agent: GPTBot\nDisallow: /\n\nUser-agent: *\n${rules.join('\n')}\nDisallow: /x`;
const urlsOf = (length) =>
  Array.from({ length }, (_, i) => `https://example.com/part-${i % 150}/item-${i}?sort=price`).join(
    '\n',
  );

/** The median for typing a character and deleting it, in turns. */
async function timeOfTyping(page, character, selector) {
  const times = [];
  for (let i = 0; i < 20; i++) {
    const press = () => page.keyboard.press(i % 2 ? 'Backspace' : character);
    times.push((await timeOf(page, 'keydown', selector, press)).total);
  }
  return median(times);
}

async function timeOfPasting(page, count, selector) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), urlsOf(count));
  return timeOf(page, 'keydown', selector, async () => {
    await page.getByLabel('URLs to test').press('ControlOrMeta+v');
    await page.waitForSelector(selector);
  });
}

async function framesOfScrolling(scroller) {
  const frames = [];
  for (let last = performance.now(); frames.length < 120; last = performance.now()) {
    scroller.scrollTop += 200;
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - last);
  }
  return frames;
}

async function measureTyping(browser, host) {
  const typical = await open(browser, host, FILE);
  await typical.getByLabel('URLs to test').fill(`/x\n${urlsOf(20)}`);
  await typical.waitForSelector('#cell-0-0.blocked');
  await typical
    .getByRole('textbox', { name: 'robots.txt', exact: true })
    .press('ControlOrMeta+End');
  const keystroke = await timeOfTyping(typical, 'y', '#cell-0-0');
  report(
    'Keystroke in the file to verdicts, 21 URLs',
    keystroke,
    'ms',
    `${keystroke <= 50 ? 'meets' : 'MISSES'} 50 ms`,
  );
  await typical.close();
}

async function measureList(browser, host, count) {
  const many = count.toLocaleString('en');
  const page = await open(browser, host, FILE);
  const { total, longestFrame } = await timeOfPasting(page, count, '#grid-status');
  report(`Paste ${many} URLs, 13 crawlers`, total, 'ms');
  report('  longest frame meanwhile', longestFrame, 'ms');

  const frames = await page.locator('.verdict-grid').evaluate(framesOfScrolling);
  report('Scroll 200 pixels a frame: median frame', median(frames), 'ms');
  report('  longest frame', Math.max(...frames), 'ms');

  await page.getByLabel('Filter by text').focus();
  report('Filter by text, a keystroke', await timeOfTyping(page, '7', '#grid-status'), 'ms');
  const choose = () => page.getByLabel('Filter by verdict').selectOption('closed');
  report('Filter by verdict', (await timeOf(page, 'change', '#grid-status', choose)).total, 'ms');

  await page.getByLabel('Filter by verdict').selectOption('all');
  const start = performance.now();
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  await (await saved).path();
  report('Export as CSV', performance.now() - start, 'ms');
  await page.close();
}

async function measureRefusal(browser, host) {
  const page = await open(browser, host, FILE);
  const { total } = await timeOfPasting(page, 1_000_000, '#view-test [role="alert"]');
  await page.getByText('the most that this page tests at once').waitFor();
  report('Paste 1,000,000 URLs, until they are refused', total, 'ms');
}

async function measure(browser, host) {
  await measureTyping(browser, host);
  for (const count of [10_000, 100_000, 250_000]) await measureList(browser, host, count);
  await measureRefusal(browser, host);
}

heading("The page's grid");
await inBrowser(measure);
