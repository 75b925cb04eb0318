import type { LintRule } from '../../rule.ts';
import { aiSearchBlocked } from './ai-search-blocked.ts';
import { blockedAssets } from './blocked-assets.ts';
import { blockedSitemap } from './blocked-sitemap.ts';
import { broadWildcard } from './broad-wildcard.ts';
import { crawlersDisagree } from './crawlers-disagree.ts';
import { duplicateRule } from './duplicate-rule.ts';
import { notFullyChecked } from './not-fully-checked.ts';
import { overriddenRule } from './overridden-rule.ts';
import { redundantRule } from './redundant-rule.ts';
import { serviceBlocked } from './service-blocked.ts';
import { siteClosed } from './site-closed.ts';
import { siteOpen } from './site-open.ts';

export const effectRules: readonly LintRule[] = [
  siteClosed,
  siteOpen,
  overriddenRule,
  broadWildcard,
  blockedSitemap,
  blockedAssets,
  serviceBlocked,
  aiSearchBlocked,
  crawlersDisagree,
  // The rules below only tidy, so nothing is lost if they run out of budget.
  notFullyChecked,
  duplicateRule,
  redundantRule,
];
