import { isStar } from '../../facts/group-lines.ts';
import type { LintRule } from '../../rule.ts';

export const noStarGroup: LintRule = {
  name: 'no-star-group',
  summary: 'There are groups, but none for `*`.',
  why: 'A crawler that the file does not name may crawl everything. If that is meant, nothing needs to change.',
  example: 'User-agent: Googlebot\nDisallow: /admin/\n',
  *check({ agentLines }) {
    if (!agentLines[0] || agentLines.some(isStar)) return;
    yield { severity: 'info', line: agentLines[0].number, code: 'no-star-group' };
  },
};
