import { SENT_QUERY, spellText } from './escapes.ts';
import { END, isMisfit, printPattern } from './pattern.ts';
import type { Rule } from './rule.ts';
import { RuleIndex } from './rule-index.ts';

const FULL_URL = /^(?:https?:\/\/|www\.)[^/?*]*/i;

export const isFullUrl = (pattern: string): boolean => FULL_URL.test(pattern);

/** The rules of one set of groups in one dialect, compiled. Agents that share the groups share it. */
export class RuleSet extends RuleIndex {
  /** The rules that match nothing, each with the pattern that its author probably meant. */
  readonly misfits: RuleIndex | undefined;
  /** The first Disallow that is a full URL. */
  readonly fullUrlLine: number | undefined;

  constructor(rules: readonly Rule[]) {
    const fitting: Rule[] = [];
    const misfits: Rule[] = [];
    for (const rule of rules) (isMisfit(rule.pattern) ? misfits : fitting).push(rule);
    super(fitting);
    this.misfits = misfits.length > 0 ? new RuleIndex(misfits.map(asMeant)) : undefined;
    this.fullUrlLine = misfits.find((rule) => !rule.allow && isFullUrl(rule.pattern))?.line;
  }
}

function asMeant(rule: Rule): Rule {
  const isAnchored = rule.pattern.endsWith(END);
  const path = (isAnchored ? rule.pattern.slice(0, -1) : rule.pattern).replace(FULL_URL, '');
  const escaped = path.replace(/[^!#-;=?-~]/g, (raw) => spellText(raw, SENT_QUERY));
  const pattern = (/^[/*]/.test(escaped) ? '' : '/') + escaped + (isAnchored ? END : '');
  const written = rule.written ?? printPattern(rule.pattern);
  return { ...rule, pattern, priority: pattern.length, written };
}
