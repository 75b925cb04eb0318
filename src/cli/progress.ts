import { formatNumber } from '../common/words.ts';

const BAR_WIDTH = 24;
const REDRAW_MS = 100;

// Counting from start-up means that a quick job shows no bar at all.
let lastDrawn = 400;
let isShowing = false;

/** Draws a bar on standard error, if that is a terminal. `total` may still be growing. */
export function showProgress(done: number, total: number, what: string): void {
  if (!process.stderr.isTTY || performance.now() - lastDrawn < REDRAW_MS) return;
  lastDrawn = performance.now();
  const filled = Math.round(BAR_WIDTH * Math.min(done / Math.max(total, 1), 1));
  const bar = '█'.repeat(filled).padEnd(BAR_WIDTH, '░');
  const line = `${bar} ${formatNumber(done)} of ${formatNumber(total)} ${what}`;
  process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
  isShowing = true;
}

/** Anything that prints calls this first. */
export function clearProgress(): void {
  if (isShowing) process.stderr.write('\r\x1b[K');
  isShowing = false;
}
