// Counts work from the test's side, so that a worst case is pinned whatever the machine's load.
import { expect } from 'vitest';

export const repeat = (count, textOf) =>
  Array.from({ length: count }, (_, i) => textOf(i)).join('');

/**
 * The steps that `work` takes, where a step is a call of `owner[name]`, or as many as `weigh` says
 * for that call. `owner` is a prototype or a module. Past `limit` it throws, so that a broken
 * defence fails at once instead of hanging. A spy would keep the arguments of millions of calls.
 */
export function countSteps({ owner, name, weigh = () => 1 }, work, limit = Infinity) {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name);
  const original = owner[name];
  let steps = 0;
  function counted(...args) {
    steps += weigh.apply(this, args);
    if (steps > limit) throw new Error(`Over ${limit} steps in ${name}.`);
    return new.target ? new original(...args) : original.apply(this, args);
  }
  Object.defineProperty(owner, name, { value: counted, configurable: true, writable: true });
  try {
    work();
  } finally {
    Object.defineProperty(owner, name, descriptor);
  }
  return steps;
}

/** At least one step, since a counter that the code has stopped calling would pass any limit. */
export function expectSteps(counter, limit, work) {
  const steps = countSteps(counter, work, limit);
  expect(steps).toBeGreaterThan(0);
  expect(steps).toBeLessThanOrEqual(limit);
}
