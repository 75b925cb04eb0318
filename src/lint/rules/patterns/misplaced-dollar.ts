import { rulesLike } from '../../facts/group-lines.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { judgeMiss } from './miss.ts';

export const misplacedDollar: LintRule = {
  name: 'misplaced-dollar',
  summary: 'A `$` stands before the end of a pattern.',
  why: '`$` marks the end of the URL only as the last character. Anywhere else it is a plain dollar sign, and Lighthouse rejects it. It is an error when the end was plainly meant.',
  example: 'User-agent: *\nDisallow: /*.pdf$/\n',
  *check(context) {
    for (const [rule, group] of rulesLike(context, /\$./)) {
      const anchored = /^([^$]+\$)[/*$]+$/.exec(rule.value.text)?.[1];
      yield anchored && /\w\$$/.test(anchored)
        ? { ...judgeMiss(context, group, rule, anchored), code: 'misplaced-dollar' }
        : { severity: 'warning', ...atValue(rule), code: 'literal-dollar' };
    }
  },
};
