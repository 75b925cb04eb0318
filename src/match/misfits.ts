import { weaklyMemoized } from '../common/memoized.ts';
import { SENT_QUERY, spellText } from './escapes.ts';
import { END, printPattern } from './pattern.ts';
import type { Rule } from './rule.ts';
import { RuleIndex } from './rule-index.ts';

const FULL_URL = /^(?:https?:\/\/|www\.)[^/?*]*/i;

export const isFullUrl = (pattern: string): boolean => FULL_URL.test(pattern);

/** The rules that match nothing. */
interface Misfits {
  /** Each with the pattern that its author probably meant. */
  readonly asMeant: RuleIndex;
  /** The first Disallow that is a full URL. */
  readonly fullUrlLine: number | undefined;
}

export const misfitsOf = (index: RuleIndex): Misfits | undefined =>
  index.hasMisfits ? collectMisfits(index) : undefined;

const collectMisfits = weaklyMemoized((index: RuleIndex): Misfits => {
  const rows = index.rows().filter((rule) => index.isMisfit(rule));
  const rules = rows.map((rule) => index.ruleOf(rule));
  const fullUrl = rules.find((rule) => !rule.allow && isFullUrl(rule.pattern));
  return { asMeant: RuleIndex.of(rules.map(asMeant)), fullUrlLine: fullUrl?.line };
});

function asMeant(rule: Rule): Rule {
  const isAnchored = rule.pattern.endsWith(END);
  const path = (isAnchored ? rule.pattern.slice(0, -1) : rule.pattern).replace(FULL_URL, '');
  const escaped = path.replace(/[^!#-;=?-~]/g, (raw) => spellText(raw, SENT_QUERY));
  const pattern = (/^[/*]/.test(escaped) ? '' : '/') + escaped + (isAnchored ? END : '');
  const written = rule.written ?? printPattern(rule.pattern);
  return { ...rule, pattern, priority: pattern.length, written };
}
