import { hasBrowser, launchBrowser, NO_BROWSER } from '../test/browser.js';
import { startHost } from '../web/test/host.js';

/** Does `act`, and gives the time from `event` until the text of `selector` has changed, and the longest frame. */
export async function timeOf(page, event, selector, act) {
  await page.evaluate(
    ([event, selector]) => {
      const read = () => document.querySelector(selector)?.textContent;
      const before = read();
      globalThis.timing = new Promise((resolve) => {
        const watch = async ({ timeStamp: start }) => {
          let [last, longestFrame, isShown] = [start, 0, false];
          while (!isShown) {
            await new Promise(requestAnimationFrame);
            isShown = read() !== before;
            await new Promise((painted) => setTimeout(painted));
            longestFrame = Math.max(longestFrame, performance.now() - last);
            last = performance.now();
          }
          resolve({ total: last - start, longestFrame });
        };
        addEventListener(event, watch, { once: true, capture: true });
      });
    },
    [event, selector],
  );
  await act();
  return page.evaluate(() => globalThis.timing);
}

export async function open(browser, host, file) {
  const viewport = { width: 1360, height: 820 };
  const page = await browser.newPage({ viewport, permissions: ['clipboard-write'] });
  await page.goto(host.url);
  const buffer = Buffer.from(file);
  await page.setInputFiles('#open-file', { name: 'robots.txt', mimeType: 'text/plain', buffer });
  await page.getByRole('heading', { name: 'robots.txt', exact: true }).waitFor();
  return page;
}

/** Runs `measure` with Chromium and a server for the page, if there is a Chromium. */
export async function inBrowser(measure) {
  if (!hasBrowser) return console.log(`Not measured: ${NO_BROWSER}.`);
  const [browser, host] = await Promise.all([launchBrowser(), startHost()]);
  await measure(browser, host).finally(() => Promise.all([browser.close(), host.close()]));
}
