import { rulesLike } from '../../facts/group-lines.ts';
import { type LintRule, quoted } from '../../rule.ts';
import { misfire } from './misfire.ts';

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
    for (const [rule, group] of rulesLike(context, /[[(\\^.]/)) {
      const { text } = rule.value;
      const found = REGEX_SYNTAX.exec(text)?.[0];
      if (found === undefined) continue;
      const problem = `${quoted(found)} has no special meaning in robots.txt`;
      const meant = withoutRegexSyntax(text);
      yield REGEX_SYNTAX.test(meant) || !/^[/*]/.test(meant)
        ? {
            severity: 'warning',
            line: rule.number,
            span: rule.value,
            message: `${problem}, and matches only those very characters. Use \`*\` for any text.`,
          }
        : misfire(context, group, rule, { problem, meant });
    }
  },
};
