import type { DocumentLine } from '../../document.ts';
import { groupsIn } from '../../facts/group-lines.ts';
import type { LintRule } from '../../rule.ts';

const isEmpty = (line: DocumentLine) => line.kind === 'blank' && !line.comment;

export const blankLineInGroup: LintRule = {
  name: 'blank-line-in-group',
  summary: 'An empty line stands between a User-agent line and some of its rules.',
  why: 'RFC 9309 allows it, but parsers that follow the 1994 convention end the group there and miss the rules below. A line with just `#` is a safe spacer.',
  example: 'User-agent: *\nDisallow: /cart/\n\nDisallow: /admin/\n',
  *check(context) {
    for (const { agents, rules } of groupsIn(context)) {
      const [from = 0, to = 0] = [agents.at(-1)?.number, rules.at(-1)?.number];
      const empty = context.document.lines.slice(from, to).find(isEmpty);
      if (!empty) continue;
      yield { severity: 'info', line: empty.number, code: 'blank-line-in-group' };
    }
  },
};
