import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { hasBrowser, launchBrowser, NO_BROWSER } from '../../../test/browser.js';
import { createProject } from '../../../test/project.js';
import { startUi } from '../../../test/ui-server.js';

const PATIENCE = { timeout: 20_000 };

beforeEach(({ skip }) => skip(process.platform !== 'linux', 'needs xdg-open, which reads BROWSER'));

/** The browser is a script that records its arguments. */
async function startWithBrowser() {
  const [folder, home] = [createProject(), createProject()];
  const browser = join(folder, 'browser');
  const script = `#!/bin/sh\ncd ${folder} && printf %s "$*" >new && mv new arguments\n`;
  writeFileSync(browser, script, { mode: 0o755 });
  const ui = await startUi(['mine.txt'], {
    files: { 'mine.txt': 'User-agent: *\n' },
    flags: ['--port', '0'],
    env: { BROWSER: browser, HOME: home },
  });
  const given = await vi.waitFor(() => readFileSync(join(folder, 'arguments'), 'utf8'), PATIENCE);
  return { ...ui, given, left: () => readdirSync(home) };
}

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  'the token is in a private file, not in the arguments, until %s',
  async (signal) => {
    const { given, token, address, left, stop } = await startWithBrowser();
    expect(given).not.toContain(token);
    const path = fileURLToPath(given);
    expect(statSync(path).mode & 0o077).toBe(0);
    expect(readFileSync(path, 'utf8')).toContain(address);
    expect(left()).toEqual([expect.stringMatching(/^robotskit-ui-/)]);
    await stop(signal);
    expect(left()).toEqual([]);
  },
);

test('the file leads a browser to the connected page, and is then removed', async ({ skip }) => {
  skip(!hasBrowser, NO_BROWSER);
  const [{ given, left }, browser] = await Promise.all([startWithBrowser(), launchBrowser()]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(given, { waitUntil: 'commit' });
  await page.getByRole('heading', { name: 'mine.txt' }).waitFor();
  expect(left()).toEqual([]);
});
