import { rulesLike } from '../../facts/group-lines.ts';
import { atValue, type LintRule } from '../../rule.ts';

export const badEscape: LintRule = {
  name: 'bad-escape',
  summary: 'A `%` is not followed by two hex digits.',
  why: '`%` starts an escape such as `%20`, and a percent sign itself is `%25` in a well-formed URL. The rule may be cut short or mistyped.',
  example: 'User-agent: *\nDisallow: /sale-50%-off/\n',
  *check(context) {
    for (const [rule] of rulesLike(context, /%(?![\da-f]{2}|[\da-f]?(?:\*|$))/i)) {
      yield { severity: 'warning', ...atValue(rule), code: 'bad-escape' };
    }
  },
};
