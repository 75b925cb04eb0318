import type { LintRule } from '../../rule.ts';

export const notFullyChecked: LintRule = {
  name: 'not-fully-checked',
  summary: 'The file has too many rules that overlap for every check to finish.',
  why: 'The checks that ask what crawlers may crawl share about half a second of work. Past that they stop, so mistakes may be missing or ranked too low. Whether the site is closed to Googlebot or Bingbot is always checked. Test the URLs that matter one by one, or shorten the file.',
  *check({ budget }) {
    if (!budget.isSpent) return;
    yield { severity: 'warning', line: 1, standsAlone: true, code: 'not-fully-checked' };
  },
};
