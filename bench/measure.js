export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * Runs the jobs in turns, so that a busy spell of the machine slows them all, and gives each one's
 * median time in milliseconds. The first rounds warm up the compiler and are not counted.
 */
export async function medianTimes(jobs, { rounds = 9, warmUps = 2 } = {}) {
  const times = jobs.map(() => []);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [i, job] of jobs.entries()) {
      // One job must not pay for collecting another's garbage.
      globalThis.gc?.();
      const start = performance.now();
      await job();
      if (round >= 0) times[i].push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** The bytes that stay in use, typed arrays included, while what `build` returns is kept. */
export async function retainedBytes(build) {
  const inUse = async () => {
    // Array buffers are freed a little after the collection that finds them dead.
    for (let i = 0; i < 3; i++) {
      globalThis.gc();
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = await inUse();
  const kept = await build();
  const bytes = (await inUse()) - before;
  return kept && bytes;
}

const figure = (number) => number.toLocaleString('en', { maximumSignificantDigits: 3 });

export function report(work, ours, unit, target = '') {
  console.log(
    `${work.padEnd(58)}${`${figure(ours)} ${unit}`.padStart(12)}${' '.repeat(24)}  ${target}`,
  );
}

export function reportWithLimit(work, ours, unit, limit) {
  report(work, ours, unit, `${ours <= limit ? 'meets' : 'MISSES'} limit ${figure(limit)} ${unit}`);
}

/** The ratio is the peer's figure over ours, so more is better. */
export function compare(work, ours, peer, unit, target) {
  const cells = [`${figure(ours)} ${unit}`, `${figure(peer)} ${unit}`, `${figure(peer / ours)}×`];
  const goal = target ? `${peer / ours >= target ? 'meets' : 'MISSES'} ${target}×` : '';
  console.log(`${work.padEnd(58)}${cells.map((cell) => cell.padStart(12)).join('')}  ${goal}`);
}

export function heading(title, peer) {
  console.log(`\n${title.padEnd(58)}${'robotskit'.padStart(12)}${peer ? `  ${peer}` : ''}`);
}
