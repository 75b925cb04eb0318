import { lineRemoval } from '../../edits.ts';
import { groupsIn, isPlain } from '../../facts/group-lines.ts';
import type { LintRule } from '../../rule.ts';

export const duplicateRule: LintRule = {
  name: 'duplicate-rule',
  summary: 'A group has the same rule twice.',
  why: 'The second copy changes nothing for any crawler.',
  example: 'User-agent: *\nDisallow: /cart/\nDisallow: /cart/\n',
  *check(context) {
    for (const { rules } of groupsIn(context)) {
      if (rules.length < 2) continue;
      const [allows, disallows] = [new Map<string, number>(), new Map<string, number>()];
      for (const rule of rules) {
        if (!isPlain(rule, context)) continue;
        const seen = rule.kind === 'allow' ? allows : disallows;
        const first = seen.get(rule.value.text);
        if (first === undefined) {
          seen.set(rule.value.text, rule.number);
          continue;
        }
        yield {
          severity: 'info',
          line: rule.number,
          code: 'duplicate-rule',
          values: { line: first },
          fix: lineRemoval(rule),
        };
      }
    }
  },
};
