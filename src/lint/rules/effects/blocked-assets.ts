import { assetBlockers } from '../../facts/assets.ts';
import { atValue, blocked, type LintRule } from '../../rule.ts';

export const blockedAssets: LintRule = {
  name: 'blocked-assets',
  summary: 'Googlebot may not fetch scripts, styles or images.',
  why: 'Google renders a page before it ranks it. Without its scripts and styles the page may look empty or broken, and blocked images stay out of search. Where the file shows that the site runs on WordPress, Next.js, Drupal or Shopify, that platform’s own files are tried: `/*?` blocks WordPress’s `jquery.js?ver=3`. Remove the rule, or add an Allow for those files.',
  example: 'User-agent: *\nDisallow: /_next/\n',
  *check(context) {
    for (const [rule, { path, isDoubtful }] of assetBlockers(context)) {
      yield {
        severity: isDoubtful ? 'info' : 'warning',
        ...atValue(rule),
        code: path.includes('.jpg') ? 'blocked-images' : 'blocked-assets',
        values: { verdict: blocked('Googlebot', path) },
      };
    }
  },
};
