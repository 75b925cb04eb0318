import { IS_WORKERD } from '../runtime.ts';

const READS_PER_TICK = 64;
const TICK_MS = 10;

let time = 0;
let readsLeft = 0;
let isTicking = false;

/**
 * `Date.now()`, which costs 40 ns, read only now and then. The count of reads
 * is for a caller that never lets the timer run.
 */
export function roughNow(): number {
  if (readsLeft-- > 0) return time;
  time = Date.now();
  // The timer would be dropped with its request, and the next request would get this time.
  if (IS_WORKERD) return time;
  readsLeft = READS_PER_TICK;
  if (!isTicking) setTimeout(tick, TICK_MS).unref();
  isTicking = true;
  return time;
}

function tick(): void {
  readsLeft = 0;
  isTicking = false;
}
