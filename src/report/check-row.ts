import type { CheckRow } from '../check/rows.ts';
import { shortened } from '../common/words.ts';
import type { RuleLine } from '../match/policy.ts';

/** The rule as a line of the file. */
export function ruleText({ type, pattern }: RuleLine, most = Number.POSITIVE_INFINITY): string {
  // Only Yandex's empty Disallow decides with no pattern, and it allows.
  const key = type === 'allow' && pattern !== '' ? 'Allow' : 'Disallow';
  return `${key}: ${shortened(pattern, most)}`.trimEnd();
}

export const describeRule = (rule: RuleLine): string => `line ${rule.line}: ${ruleText(rule, 120)}`;

/** Why the verdict is what it is, in a few words. */
export function describeReason({ reason, rule, token, notes, fetch }: CheckRow): string {
  if (rule) return `${describeRule(rule)} (group ${token})`;
  switch (reason) {
    case 'no-rule':
      return `no rule matches (group ${token})`;
    case 'no-group':
      return 'no group applies to it';
    case 'robots-txt':
      return 'robots.txt itself is always allowed';
    case 'void':
      return 'it disregards a file of this size';
    case 'unavailable':
    case 'unreachable':
      return `robots.txt ${fetch?.message}`;
    default:
      return notes[0] ?? reason;
  }
}
