export type { PageRules } from './combine.ts';
export { type PageInput, pageRules } from './page-rules.ts';
export type { PageRule } from './rule.ts';
