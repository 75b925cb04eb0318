export { type Crawler, type Purpose, purposes } from './crawler.ts';
export { type CrawlerEvidence, crawlerEvidence } from './evidence.ts';
export { type Identity, identify } from './identify.ts';
export { crawlers, findCrawler } from './registry.ts';
