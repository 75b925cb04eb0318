// What the text and HTML reports both say of a finding, beside its message.
import { codeSpan, splitAtCode } from '../common/code-span.ts';
import { groupBy } from '../common/group-by.ts';
import { formatNumber } from '../common/words.ts';
import { describeWeight } from '../report/diff-traffic.ts';
import { isLintId } from './kinds.ts';
import { detail } from './messages.ts';
import type { AuditReport, CaseChange, Example, Finding, RuleCount } from './report.ts';

export const CHANGES: Record<CaseChange, string> = {
  new: 'New',
  existing: 'Already there',
  fixed: 'Fixed',
};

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

/** Whom it concerns, with each crawler's own count where they differ. */
export function describeCrawlers(
  finding: Finding,
  report: AuditReport,
  nameOf: (agents: readonly string[]) => string,
): string {
  // Googlebot-Image stands in for Googlebot without being among the report's crawlers, so it leads.
  const counts = finding.counts.toSorted(
    (a, b) => Number(report.agents.includes(a.agent)) - Number(report.agents.includes(b.agent)),
  );
  const namesOf = (some: Finding['counts']) => nameOf(some.map(({ agent }) => agent));
  if (counts.length === 0) return '';
  if (isLint(finding) || counts.every(({ count }) => count === finding.count))
    return `For ${namesOf(counts)}.`;
  const shares = [...groupBy(counts, ({ count }) => count)].map(
    ([count, alike]) => `${formatNumber(count)} for ${namesOf(alike)}`,
  );
  return `Of these, ${shares.join('; ')}.`;
}

export const describeTraffic = ({ weight }: Finding, { traffic }: AuditReport): string =>
  weight && traffic ? `Traffic: ${describeWeight(weight, traffic.column)}.` : '';

/** How the linter starts a sentence that says what to do. */
const INSTRUCTION =
  /^(?:(?:To|If) [^,]+, )?(?:add|give|leave|move|narrow|put|remove|repeat|save|serve|use|write) /i;

/** What is wrong and what to do, apart. A lint finding has both in its message. */
export function wordsOf(finding: Finding): { message: string; advice: string | undefined } {
  const { message, advice } = finding;
  if (advice || !isLint(finding)) return { message, advice };
  // No sentence ends inside code, and no message has a NUL.
  const sentences = splitAtCode(message)
    .map((part, index) => (index % 2 ? codeSpan(part) : part.replaceAll('. ', '.\0')))
    .join('')
    .split('\0');
  const instructions = sentences.filter((sentence) => INSTRUCTION.test(sentence));
  return {
    message: sentences.filter((sentence) => !instructions.includes(sentence)).join(' '),
    advice: instructions.join(' ') || undefined,
  };
}
