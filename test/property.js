import fc from 'fast-check';

const DEPTH = Number(process.env.ROBOTSKIT_FUZZ) || 1;

/** The time limit for one test, which has to grow with the number of runs. */
export const PROPERTY_TIMEOUT = 60_000 * Math.max(1, DEPTH);

const settings = (runs) => ({ seed: 9309, numRuns: Math.ceil(runs * DEPTH) });

/** Checks a property with a fixed seed. `ROBOTSKIT_FUZZ=30` makes thirty times the runs. */
export function checkProperty(runs, arbitraries, predicate) {
  fc.assert(fc.property(...arbitraries, predicate), settings(runs));
}

export const checkAsyncProperty = (runs, arbitraries, predicate) =>
  fc.assert(fc.asyncProperty(...arbitraries, predicate), settings(runs));
