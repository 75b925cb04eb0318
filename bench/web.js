import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { randomPath, seededRandom } from './corpus.js';
import { inBrowser } from './in-browser.js';
import { heading, report } from './measure.js';

const KEYSTROKES = 40;
const random = seededRandom(1);

/** Typing after the first rule frees the first URL, and deleting that blocks it again. */
function fileOf(size) {
  let text = 'User-agent: *\nDisallow: /probe\n';
  while (text.length < size) text += `Disallow: ${randomPath(random)}/${random(1e6)}\n`;
  return text;
}

/** Runs in the page. Notes the time from each key to the frames that show its letter and its verdict. */
function watchKeys() {
  const verdicts = () => document.querySelector('[role="grid"]').textContent;
  const afterFrame = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  globalThis.keys = [];
  const watch = async ({ timeStamp }) => {
    const before = verdicts();
    const changed = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (verdicts() !== before) resolve(observer.disconnect());
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    const since = () => performance.now() - timeStamp;
    const [letter, verdict] = await Promise.all([
      afterFrame().then(since),
      changed.then(afterFrame).then(since),
    ]);
    return { letter, verdict };
  };
  addEventListener('keydown', (event) => globalThis.keys.push(watch(event)), true);
}

async function timeTyping(browser, url, size) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
  await page.goto(url);
  const buffer = Buffer.from(fileOf(size));
  await page.setInputFiles('#open-file', { name: 'robots.txt', mimeType: 'text/plain', buffer });
  const urls = ['/probe', ...Array.from({ length: 19 }, () => randomPath(random))];
  await page.locator('#view-test textarea').fill(urls.join('\n'));
  await page.getByRole('grid').getByText('/probe').waitFor();
  for (const key of ['Control+Home', 'ArrowDown', 'End'])
    await page.locator('.cm-content').press(key);
  await page.evaluate(watchKeys);
  const times = [];
  for (let i = 0; i < KEYSTROKES; i++) {
    await page.keyboard.press(i % 2 ? 'Backspace' : 'x');
    times.push(await page.evaluate(() => globalThis.keys.pop()));
    await page.waitForTimeout(60);
  }
  await page.close();
  const quantile = (name, share) =>
    times.map((time) => time[name]).sort((a, b) => a - b)[Math.floor(share * KEYSTROKES)];
  return quantile;
}

heading('The tester page');
await inBrowser(async (browser, host) => {
  const typical = await timeTyping(browser, host.url, 1500);
  const size = [...host.served].reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  report('first load up to verdicts, with workers, gzipped', size / 1000, 'kB', 'limit 250 kB');
  report(
    '1.5 kB file, 20 URLs: key to verdict, median',
    typical('verdict', 0.5),
    'ms',
    'limit 50 ms',
  );
  report('1.5 kB file, 20 URLs: key to verdict, 90th percentile', typical('verdict', 0.9), 'ms');
  report('1.5 kB file: key to letter, median', typical('letter', 0.5), 'ms');
  for (const [name, size] of Object.entries({ '500 kB': 500_000, '5 MB': 4_990_000 })) {
    const large = await timeTyping(browser, host.url, size);
    report(`${name} file: key to letter, median`, large('letter', 0.5), 'ms');
    report(`${name} file: key to letter, 90th percentile`, large('letter', 0.9), 'ms');
    report(`${name} file, 20 URLs: key to verdict, median`, large('verdict', 0.5), 'ms');
  }
});
