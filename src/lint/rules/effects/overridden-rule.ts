import { overriddenLines } from '../../../analysis/covered-rules.ts';
import { type Dialect, dialects } from '../../../crawlers/dialects.ts';
import { exampleOf } from '../../facts/example-paths.ts';
import type { LintRule } from '../../rule.ts';
import { mixedRulesIn } from './mixed-rules.ts';

export const overriddenRule: LintRule = {
  name: 'overridden-rule',
  summary: 'A rule loses every one of its URLs to the opposite rule.',
  why: 'The longer pattern wins, and Allow wins a tie, whatever the order. So a Disallow with the same path as an Allow blocks nothing, and `Allow: /a` is lost under `Disallow: /a*`. Remove the one that you do not mean.',
  example: 'User-agent: *\nDisallow: /offers/\nAllow: /offers/\n',
  *check(context) {
    for (const { reader } of mixedRulesIn(context)) {
      const beatenIn = (dialect: Dialect) => {
        const rules = reader.rulesIn(dialect);
        return rules ? overriddenLines(rules, context.budget) : new Map<number, number>();
      };
      const found = beatenIn(reader.dialect);
      if (found.size === 0) continue;
      const elsewhere = [dialects.google, dialects.rfc].map(beatenIn);
      for (const [number, winner] of found) {
        const rule = context.document.line(number);
        if (!rule || !('value' in rule) || !elsewhere.every((each) => each.has(number))) continue;
        const isAllow = rule.kind === 'allow';
        const example = exampleOf(rule.value.text);
        if (!example || reader.decide(example)?.allowed !== !isAllow) continue;
        const values = {
          line: winner,
          verdict: { crawler: reader.name, path: example, isAllowed: !isAllow },
        };
        yield { severity: 'warning', line: number, code: 'overridden-rule', values };
      }
    }
  },
};
