import { SENT_PATH, SENT_QUERY, spellText } from '../../../match/escapes.ts';
import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { exampleOf } from '../../facts/example-paths.ts';
import type { GroupLines } from '../../facts/group-lines.ts';
import { readerOfGroup } from '../../facts/readers.ts';
import { quoted } from '../../phrases.ts';
import { atValue, type FindingDetails } from '../../rule.ts';
import type { Miss } from './messages.ts';

/** A value with the characters escaped that never stand raw in a URL. */
export const escaped = (value: string): string =>
  value.replace(/[^!#-;=?-~]+/gu, (raw) => spellText(raw, SENT_QUERY));

/** A backtick, `^` or brace is sent raw in a query, but escaped in a path. */
const asSent = (value: string): string =>
  value.replace(/^[^?*]+/, (path) => path.replace(/[`^{}]/g, (raw) => spellText(raw, SENT_PATH)));

/**
 * Judges a rule that misses the URLs that it was meant for, by what happens to those URLs. `typed` is
 * the value that the author probably meant. The caller adds the finding's code.
 */
export function judgeMiss(
  context: LintContext,
  group: GroupLines,
  rule: KeyLine,
  typed: string,
  { mayBeMeant = false } = {},
): FindingDetails & { values: Miss } {
  const meant = asSent(typed);
  const values = { typed, meant, mayBeMeant, effect: 'missed' } as const;
  if (rule.kind === 'disallow' && /^[/*]\**$/.test(meant)) {
    // No guess is sure enough to close a site on.
    return { severity: 'warning', ...atValue(rule), values: { ...values, effect: 'whole-site' } };
  }
  const fix = unsafeFix(`Write ${quoted(meant)}`, [replace(rule.value, meant)]);
  const common = { ...atValue(rule), fix };
  const reader = readerOfGroup(context, group);
  const path = exampleOf(meant);
  const decision = path && reader?.decide(path);
  if (!reader || !decision) return { ...common, severity: 'warning', values };
  const verdict = { crawler: reader.name, path, isAllowed: decision.allowed };
  const decider = context.document.line(decision.line);
  const wouldLose = decider && 'value' in decider && decider.value.text.length > meant.length;
  if (decision.allowed === (rule.kind === 'allow') || wouldLose)
    return { ...common, severity: 'info', values: { ...values, verdict, effect: 'none' } };
  const severity = reader.crawler && !mayBeMeant ? 'error' : 'warning';
  return { ...common, severity, values: { ...values, verdict } };
}
