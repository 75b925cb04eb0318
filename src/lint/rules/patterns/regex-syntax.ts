import { rulesLike } from '../../facts/group-lines.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { judgeMiss } from './miss.ts';

// Brackets alone are common in queries, and `/.*` is a fair way to block dot files.
const REGEX_SYNTAX =
  /\[\^?(?:0-9|[0-9]-[0-9]|a-z|A-Z)[^\]]{0,20}\]|\([\w.-]{1,40}\|[\w.|-]{1,80}\)|\(\.[*+]\)|(?<=\/)\.\+|\\[.?/dw-]|\[\^.\]/;

/** The pattern that a regular expression stands for, as far as robots.txt can say it. */
export const withoutRegexSyntax = (text: string): string =>
  text
    .replace(/^\^/, '')
    .replace(/\(\.[*+]\)|\.[*+]/g, '*')
    .replace(/\\([.?/-])/g, '$1');

export const regexSyntax: LintRule = {
  name: 'regex-syntax',
  summary: 'A pattern uses the syntax of regular expressions.',
  why: 'Only `*` and a final `$` are special. `[0-9]`, `(a|b)`, `.+` and `\\.` match just those characters, so the rule misses its pages. Use `*`, and one rule for each alternative.',
  example: 'User-agent: *\nDisallow: /archive/[0-9]+/\n',
  *check(context) {
    for (const [rule, group] of rulesLike(context, REGEX_SYNTAX)) {
      const { text } = rule.value;
      const syntax = REGEX_SYNTAX.exec(text)?.[0] ?? text;
      const meant = withoutRegexSyntax(text);
      if (REGEX_SYNTAX.test(meant) || !/^[/*]/.test(meant)) {
        yield {
          severity: 'warning',
          ...atValue(rule),
          code: 'regex-without-equivalent',
          values: { syntax },
        };
        continue;
      }
      const miss = judgeMiss(context, group, rule, meant);
      yield { ...miss, code: 'regex-syntax', values: { ...miss.values, syntax } };
    }
  },
};
