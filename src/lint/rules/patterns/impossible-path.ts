import { instancesOf } from '../../../analysis/instances.ts';
import { dialects } from '../../../crawlers/dialects.ts';
import { patternOfText } from '../../../match/pattern.ts';
import { rulesLike } from '../../facts/group-lines.ts';
import { atValue, type LintRule } from '../../rule.ts';

const NEVER_SENT = /["'<>\\^`{}]|\/\.\.?\//;

export const impossiblePath: LintRule = {
  name: 'impossible-path',
  summary: 'A pattern has a shape that no URL has.',
  why: 'Before a crawler requests a URL it resolves `/./` and `/../`, turns a backslash into `/`, and escapes quotes, angle brackets and braces. A rule that has them raw matches nothing for Google or Bing.',
  example: 'User-agent: *\nDisallow: /shop/../admin/\n',
  *check(context) {
    for (const [rule] of rulesLike(context, NEVER_SENT)) {
      const { text } = rule.value;
      const pattern = patternOfText(text, dialects.google);
      if (!/^[/*]/.test(text) || !(/["<>]/.test(text) || instancesOf(pattern).length === 0))
        continue;
      const values = { text: NEVER_SENT.exec(text)?.[0] ?? text };
      yield { severity: 'warning', ...atValue(rule), code: 'impossible-path', values };
    }
  },
};
