// What the text and HTML reports both say of a finding, beside its message.
import { groupBy } from '../common/group-by.ts';
import { formatNumber } from '../common/words.ts';
import { describeWeight } from '../report/diff-traffic.ts';
import { isLintId } from './kinds.ts';
import { detail } from './messages.ts';
import type { AuditReport, Example, Finding, RuleCount } from './report.ts';

/** `draft-changes` is there for programs. People get the whole comparison. */
export const findingsToShow = ({ findings }: AuditReport) =>
  findings.filter(({ id }) => id !== 'draft-changes');

export const isLint = ({ id }: Finding) => isLintId(id);

/** The rules with the URLs that each blocks. Where a case is itself a rule, there are none. */
export const blockingRules = ({ rules, examples }: Finding): readonly RuleCount[] =>
  examples.some(({ url }) => url) ? rules : [];

/** An example's detail, unless it only repeats the first page that links to the URL. */
export function detailOf({ detail: words, linkedFrom: [url] = [] }: Example): string | undefined {
  return url !== undefined && words === detail('on-page', { url }) ? undefined : words;
}

/** Whom it concerns, with each crawler's own count where they differ, and the traffic. */
export function reachOf(
  finding: Finding,
  { traffic }: AuditReport,
  nameOf: (agents: readonly string[]) => string,
): string {
  const { agents, counts, count, weight } = finding;
  const shares = [...groupBy(counts, (each) => each.count)].map(
    ([own, alike]) => `${formatNumber(own)} for ${nameOf(alike.map(({ agent }) => agent))}`,
  );
  const isAlike = isLint(finding) || counts.every((each) => each.count === count);
  const sentences = [
    agents.length > 0 && (isAlike ? `For ${nameOf(agents)}.` : `Of these, ${shares.join('; ')}.`),
    weight && traffic && `Traffic: ${describeWeight(weight, traffic.column)}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
