import { blocks } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import type { LintRule } from '../../rule.ts';
import { openDespite } from './missed-rules.ts';

export const emptyAgent: LintRule = {
  name: 'empty-agent',
  summary: 'A User-agent line names nobody.',
  why: 'No crawler obeys a group without a name. It is an error if that leaves the whole file without effect. Write `*` for all crawlers, or a crawler’s name.',
  example: 'User-agent:\nDisallow: /admin/\n',
  *check(context) {
    const { agentLines, ruleLines } = context;
    for (const { number, value } of agentLines) {
      if (value.text !== '') continue;
      const lost = agentLines.length === 1 ? ruleLines.filter((rule) => rule.number > number) : [];
      const verdict = openDespite(readerNamed(context, 'Googlebot'), lost.filter(blocks));
      const severity = verdict ? 'error' : 'warning';
      yield { severity, line: number, code: 'empty-agent', values: { verdict } };
    }
  },
};
