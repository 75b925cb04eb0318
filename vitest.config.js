import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'scripts/*.test.js', 'web/**/*.test.{js,ts}'],
    // Many tests wait for a server or a timer, so one more than the default costs nothing.
    maxWorkers: '100%',
    testTimeout: 60_000,
    reporters: ['default', './test/skip-reporter.js'],
  },
});
