import { replace, safeFix } from '../../edits.ts';
import { rulesLike } from '../../facts/group-lines.ts';
import { canGiveWay } from '../../facts/stand-ins.ts';
import type { LintRule } from '../../rule.ts';

export const trailingWildcard: LintRule = {
  name: 'trailing-wildcard',
  summary: 'A pattern ends in a `*` that does nothing.',
  why: 'Every rule matches whatever follows it, so `/shop/*` means `/shop/`. The `*` does make the rule longer, and the longer rule wins; where that decides a URL, it is not reported.',
  example: 'User-agent: *\nDisallow: /shop/*\n',
  *check(context) {
    for (const [rule, group] of rulesLike(context, /^[/*].*\*$/)) {
      const { text, end } = rule.value;
      let { length } = text;
      while (text[length - 1] === '*') length--;
      const value = text.slice(0, length);
      // Once last, a `$` would become an anchor and a space would be trimmed.
      if (!/[^$\s]$/.test(value)) continue;
      if (!canGiveWay(context, group, rule, { value, line: rule.number })) continue;
      const span = { start: end - (text.length - length), end };
      const fix = safeFix('Remove the `*`', [replace(span, '')]);
      yield { severity: 'info', line: rule.number, span, code: 'trailing-wildcard', fix };
    }
  },
};
