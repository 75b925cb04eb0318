export type { Change } from './changes.ts';
export { type Diff, type DiffOptions, diff } from './diff.ts';
export { checkExpectations, type ExpectationReport } from './expectations/check.ts';
export { ExpectationError } from './expectations/mistakes.ts';
export type { Expectation } from './expectations/shape.ts';
export type { RecordChange } from './record-changes.ts';
