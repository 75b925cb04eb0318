import { dialects } from '../../crawlers/dialects.ts';
import { groupStartsIn } from '../../match/internal.ts';
import { COLON } from '../../syntax/ascii.ts';
import { type LintContext, perFile } from '../context.ts';
import type { KeyLine } from '../document.ts';

/** A group as RFC 9309 reads it. */
export interface GroupLines {
  readonly agents: KeyLine[];
  readonly rules: KeyLine[];
}

export const groupsIn = perFile(({ robots, document }) => {
  const starts = groupStartsIn(robots, dialects.rfc);
  const groups: GroupLines[] = [];
  for (const line of document.lines) {
    if (starts.has(line.number)) groups.push({ agents: [], rules: [] });
    if (line.kind === 'agent') groups.at(-1)?.agents.push(line);
    else if (line.kind === 'allow' || line.kind === 'disallow') groups.at(-1)?.rules.push(line);
  }
  return groups;
});

/** The rules above the first User-agent line. A group's rules end up there when that line is spoilt. */
export const rulesWithoutGroup = ({ agentLines: [first], ruleLines }: LintContext): KeyLine[] =>
  ruleLines.filter(({ number }) => !first || number < first.number);

export const isStar = (agent: KeyLine): boolean => agent.value.text === '*';

export const isForEveryone = (group: GroupLines): boolean => group.agents.some(isStar);

/** The rules of all the groups for `*`. */
export const generalRules = perFile((context) =>
  groupsIn(context)
    .filter(isForEveryone)
    .flatMap(({ rules }) => rules),
);

/** Whether the value matches every URL. */
export const coversAll = (rule: KeyLine): boolean => /^[/*]\**$/.test(rule.value.text);

/** A Disallow that is not empty. */
export const blocks = (rule: KeyLine): boolean =>
  rule.kind === 'disallow' && rule.value.text !== '';

export const closesSite = (rule: KeyLine): boolean => rule.kind === 'disallow' && coversAll(rule);

/** Whether every dialect reads the line, and reads the same bytes as its text shows. */
export function isPlain({ kind, key, value }: KeyLine, { document }: LintContext): boolean {
  const isSpeltRight = key.text.toLowerCase() === (kind === 'agent' ? 'user-agent' : kind);
  return (
    isSpeltRight &&
    document.bytes[key.end] === COLON &&
    value.start - key.end <= 2 &&
    !value.text.includes('\ufffd')
  );
}

/** The rules whose value passes a test, each with its group. */
export function* rulesLike(context: LintContext, shape: RegExp): Generator<[KeyLine, GroupLines]> {
  for (const group of groupsIn(context)) {
    for (const rule of group.rules) if (shape.test(rule.value.text)) yield [rule, group];
  }
}
