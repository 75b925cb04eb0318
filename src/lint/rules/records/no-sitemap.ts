import type { LintRule } from '../../rule.ts';
import { aboutFile } from '../file/whole-file.ts';
import { recordsNamed } from './placed-records.ts';

export const noSitemap: LintRule = {
  name: 'no-sitemap',
  summary: 'The file lists no sitemap.',
  why: 'A `Sitemap` line tells every search engine where the list of your pages is. It is optional.',
  example: 'User-agent: *\nDisallow: /admin/\n',
  *check(context) {
    const { agentLines, robots, options } = context;
    if (agentLines.length === 0 || options.expectClosed) return;
    if (recordsNamed(context, 'Sitemap').length > 0) return;
    if (robots.truncated || !robots.isAllowed('/', 'Googlebot')) return;
    yield { ...aboutFile, severity: 'info', code: 'no-sitemap' };
  },
};
