import { mainSearchEngines } from './engines.ts';
import { conclusion } from './messages.ts';
import type { AuditReport, AuditVerdict } from './report.ts';

type Results = Pick<AuditReport, 'findings' | 'notChecked' | 'comparison' | 'sample'>;

/** What every format leads with, and what the exit code follows. */
export function auditVerdictOf({
  findings,
  notChecked,
  comparison,
  sample,
}: Results): AuditVerdict {
  const errors = findings.filter(({ severity }) => severity === 'error');
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  const problems = [...errors, ...warnings];
  const isIncomplete = notChecked.some(({ failed }) => failed);
  const isCompared = comparison !== undefined && comparison.state !== 'not-compared';
  // Findings are for the audit's crawlers and the URLs that it saw. A draft may harm others.
  const takesAway =
    comparison?.diff?.changes.some(({ after }) => !after.allowed) ||
    !!comparison?.sitemaps.removed.length;
  const sawNoUrl = sample.of === 0;
  const hasGaps = notChecked.length > 0 || sample.pages < sample.of;
  const engines = mainSearchEngines();
  const losers = engines.filter((engine) =>
    comparison?.diff?.crawlers?.some(
      ({ agents, dialect, nowBlocked }) =>
        !dialect && nowBlocked.urls > 0 && agents.includes(engine),
    ),
  );

  const said = [
    isIncomplete && conclusion('incomplete'),
    problems.length > 0
      ? conclusion('problems', { errors: errors.length, warnings: warnings.length })
      : !isIncomplete && conclusion(sawNoUrl ? 'only-file' : hasGaps ? 'sound-so-far' : 'sound'),
    isCompared &&
      problems.length > 0 &&
      conclusion('from-draft', {
        count: problems.filter(({ change }) => change === 'new').length,
        of: problems.length,
      }),
    losers.length > 0 &&
      conclusion('engines-lose', { agents: losers, isEvery: losers.length === engines.length }),
    takesAway && !problems.some(({ change }) => change === 'new') && conclusion('review-draft'),
  ];
  const message = said.flatMap((sentence) => (sentence ? [sentence.message] : [])).join(' ');
  if (isIncomplete) return { level: 'incomplete', message };
  if (errors.length > 0) return { level: 'error', message };
  return { level: warnings.length > 0 || takesAway || sawNoUrl ? 'warning' : 'ok', message };
}
