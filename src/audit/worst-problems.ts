// Chooses what a report's first screen shows. One rule may be behind many findings, and is one problem.
import { blockingRules, findingsToShow, isLint } from './finding-view.ts';
import type { AuditReport, Finding, RuleCount } from './report.ts';

export interface Problem {
  readonly finding: Finding;
  /** Present if the problem is one of the finding's smaller rules, and not the whole finding. */
  readonly furtherRule?: RuleCount;
}

const placeOf = ({ rule, file = '' }: RuleCount) => `${file} ${rule.line}`;

/** The line that is most to blame. A finding that no line causes is a cause of its own. */
function causeOf(finding: Finding): string | Finding {
  const line = isLint(finding) && /^robots\.txt, line (\d+):/.exec(finding.message)?.[1];
  if (line) return ` ${line}`;
  const [largest] = blockingRules(finding);
  return largest ? placeOf(largest) : finding;
}

/** A rule that blocks real URLs is worse than a slip in the file, or than the loss of less traffic. */
function isWorse({ weight = 0 }: RuleCount, { finding, furtherRule }: Problem): boolean {
  const theirs = (furtherRule ?? finding).weight ?? 0;
  return isLint(finding) || (theirs > 0 && theirs < weight);
}

/** The errors and warnings, worst first, and each with another cause. */
export function worstProblems(report: AuditReport): Problem[] {
  const findings = findingsToShow(report).filter(({ severity }) => severity !== 'info');
  const told = new Set<string | Finding>();
  const isUntold = (cause: string | Finding) => !told.has(cause) && !!told.add(cause);
  const problems: Problem[] = [];
  for (const severity of ['error', 'warning']) {
    const alike = findings.filter((finding) => finding.severity === severity);
    for (const finding of alike) if (isUntold(causeOf(finding))) problems.push({ finding });
    for (const finding of alike) {
      for (const rule of blockingRules(finding).filter((each) => isUntold(placeOf(each)))) {
        const place = problems.findIndex(
          (other) =>
            findings.indexOf(other.finding) > findings.indexOf(finding) && isWorse(rule, other),
        );
        problems.splice(place < 0 ? problems.length : place, 0, { finding, furtherRule: rule });
      }
    }
  }
  return problems;
}

/** Whether the rules of `earlier` findings are behind this one too, and its examples add nothing. */
export function repeats(finding: Finding, earlier: readonly Finding[]): boolean {
  const told = new Set(earlier.flatMap(blockingRules).map(placeOf));
  const rules = blockingRules(finding);
  const hasOwnDetails = finding.examples.some(({ detail, linkedFrom }) => detail || linkedFrom);
  return rules.length > 0 && !hasOwnDetails && rules.every((rule) => told.has(placeOf(rule)));
}
