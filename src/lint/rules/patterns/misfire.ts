import { SENT_PATH, SENT_QUERY, spellText } from '../../../match/escapes.ts';
import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { replace } from '../../edits.ts';
import { exampleOf, mayCrawl } from '../../facts/example-paths.ts';
import type { GroupLines } from '../../facts/group-lines.ts';
import { readerOfGroup } from '../../facts/readers.ts';
import { type Finding, quoted } from '../../rule.ts';

export interface Misfire {
  /** What is wrong, as a sentence without its full stop. */
  readonly problem: string;
  /** The value that the author probably meant. */
  readonly meant: string;
  /** The value as written may be what the author wants, so it is never an error. */
  readonly mayBeMeant?: boolean;
}

/** A value with the characters escaped that never stand raw in a URL. */
export const escaped = (value: string): string =>
  value.replace(/[^!#-;=?-~]+/gu, (raw) => spellText(raw, SENT_QUERY));

/** A backtick, `^` or brace is sent raw in a query, but escaped in a path. */
const asSent = (value: string): string =>
  value.replace(/^[^?*]+/, (path) => path.replace(/[`^{}]/g, (raw) => spellText(raw, SENT_PATH)));

/** A rule that misses the URLs that it was meant for. It is as grave as what happens to those. */
export function misfire(
  context: LintContext,
  group: GroupLines,
  rule: KeyLine,
  { problem, meant: typed, mayBeMeant }: Misfire,
): Finding {
  const meant = asSent(typed);
  if (rule.kind === 'disallow' && /^[/*]\**$/.test(meant)) {
    // No guess is sure enough to close a site on.
    const message = `${problem}. To block the whole site, write \`/\`.`;
    return { severity: 'warning', line: rule.number, span: rule.value, message };
  }
  const spelling = meant === typed ? '' : `${quoted(typed)} as crawlers send it, `;
  const advice = `Write ${spelling}${quoted(meant)}${mayBeMeant ? ' if that is what you mean' : ''}.`;
  const common = {
    line: rule.number,
    span: rule.value,
    fix: { title: `Write ${quoted(meant)}`, isSafe: false, edits: [replace(rule.value, meant)] },
  };
  const reader = readerOfGroup(context, group);
  const example = exampleOf(meant);
  const decision = example && reader?.decide(example);
  if (!reader || !decision) {
    return { ...common, severity: 'warning', message: `${problem}. ${advice}` };
  }
  const decider = context.document.line(decision.line);
  const wouldLose = decider && 'value' in decider && decider.value.text.length > meant.length;
  if (decision.allowed === (rule.kind === 'allow') || wouldLose) {
    const message = `${problem}, though ${reader.name} ${mayCrawl(decision.allowed, example)} either way.`;
    return { ...common, severity: 'info', message, example };
  }
  return {
    ...common,
    severity: reader.crawler && !mayBeMeant ? 'error' : 'warning',
    message: `${problem}, so ${reader.name} ${mayCrawl(decision.allowed, example)}. ${advice}`,
    example,
  };
}
