import { findExample } from '../../facts/example-paths.ts';
import { blocks, groupsIn } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import { allowed, type LintRule } from '../../rule.ts';

export const emptyAgent: LintRule = {
  name: 'empty-agent',
  summary: 'A User-agent line names nobody.',
  why: 'No crawler obeys a group without a name. It is an error if that leaves the whole file without effect. Write `*` for all crawlers, or a crawler’s name.',
  example: 'User-agent:\nDisallow: /admin/\n',
  *check(context) {
    for (const { agents, rules } of groupsIn(context)) {
      const nameless = agents.filter(({ value }) => value.text === '');
      for (const { number } of nameless) {
        const reader = readerNamed(context, 'Googlebot');
        const isOnlyName = context.agentLines.length === 1;
        const shown = isOnlyName
          ? findExample(reader, rules.filter(blocks), ({ allowed }) => allowed)
          : undefined;
        yield {
          severity: shown ? 'error' : 'warning',
          line: number,
          code: 'empty-agent',
          values: { verdict: shown && allowed('Googlebot', shown.example) },
        };
      }
    }
  },
};
