import { hasSharedData, NO_SHARED_DATA } from './shared-data.js';

// CI can install every program that a test needs, but the data is not in the repository.
const isExcused = ({ note }) => note === NO_SHARED_DATA && !hasSharedData;

/**
 * Says why tests were skipped. With ROBOTSKIT_NO_SKIPS set, as in CI, a skip fails the run, unless
 * it is for conformance data that is indeed missing.
 */
export default class SkipReporter {
  onTestRunEnd(modules) {
    const results = modules.flatMap((module) =>
      [...module.children.allTests()].map((test) => test.result()),
    );
    const inState = (state) => results.filter((result) => result.state === state);
    const skipped = inState('skipped');
    for (const note of new Set(skipped.map(({ note }) => note ?? 'no reason given'))) {
      console.log(`Skipped: ${note}`);
    }
    const [passed, failed] = [inState('passed').length, inState('failed').length];
    console.log(`${passed} passed, ${failed} failed, ${skipped.length} skipped`);
    if (!process.env.ROBOTSKIT_NO_SKIPS || skipped.every(isExcused)) return;
    console.log('The run fails, because ROBOTSKIT_NO_SKIPS allows a skip only for missing data.');
    process.exitCode = 1;
  }
}
