import type { LintRule } from '../../rule.ts';
import { host } from './host.ts';
import { ignoredCrawlDelay } from './ignored-crawl-delay.ts';
import { insecureSitemap } from './insecure-sitemap.ts';
import { invalidCleanParam } from './invalid-clean-param.ts';
import { invalidContentSignal } from './invalid-content-signal.ts';
import { invalidContentUsage } from './invalid-content-usage.ts';
import { invalidCrawlDelay } from './invalid-crawl-delay.ts';
import { invalidLicense } from './invalid-license.ts';
import { invalidRequestRate } from './invalid-request-rate.ts';
import { invalidSitemap } from './invalid-sitemap.ts';
import { invalidVisitTime } from './invalid-visit-time.ts';
import { longCrawlDelay } from './long-crawl-delay.ts';
import { noSitemap } from './no-sitemap.ts';
import { recordOutsideGroup } from './record-outside-group.ts';
import { repeatedSitemap } from './repeated-sitemap.ts';
import { signalNotInherited } from './signal-not-inherited.ts';
import { unpublicSitemap } from './unpublic-sitemap.ts';

export const recordRules: readonly LintRule[] = [
  invalidSitemap,
  repeatedSitemap,
  unpublicSitemap,
  insecureSitemap,
  noSitemap,
  recordOutsideGroup,
  invalidCrawlDelay,
  ignoredCrawlDelay,
  longCrawlDelay,
  host,
  invalidCleanParam,
  invalidRequestRate,
  invalidVisitTime,
  invalidContentSignal,
  invalidContentUsage,
  signalNotInherited,
  invalidLicense,
];
