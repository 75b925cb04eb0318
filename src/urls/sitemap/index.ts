export type { SitemapEntry } from './entry.ts';
export { SitemapError } from './error.ts';
export { type ReadOptions, readSitemap } from './read.ts';
export type { SitemapStream } from './stream.ts';
export { type SitemapPage, type WalkOptions, walkSitemaps } from './walk.ts';
