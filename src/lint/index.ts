export type { LintOptions } from './context.ts';
export { type FixOptions, type FixResult, fix } from './fix.ts';
export { format } from './format.ts';
export { lint, type Problem } from './lint.ts';
