export { type PageInput, pageRules } from './page-rules.ts';
export type { PageRule } from './rule.ts';
export type { PageRules } from './settle.ts';
