export type { Agent } from './crawlers/agent.ts';
export type { Crawler } from './crawlers/crawler.ts';
export { crawlers, findCrawler } from './crawlers/registry.ts';
export type { Group } from './match/group-list.ts';
export type { Policy, RuleLine, Verdict } from './match/policy.ts';
export { type ParseOptions, parse, type Robots } from './match/robots.ts';
export { robotsUrl, UrlError } from './match/url.ts';
export type { Usage } from './match/usage.ts';
export type { RobotsRecord } from './syntax/records.ts';
