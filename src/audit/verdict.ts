import { mainSearchEngines } from './engines.ts';
import { type Amount, conclusion } from './messages.ts';
import type { AuditReport, AuditVerdict } from './report.ts';
import { isMuch } from './traffic.ts';

type Results = Pick<AuditReport, 'findings' | 'notChecked' | 'comparison' | 'sample'>;

/** What every format leads with, and what the exit code follows. `unseen` is of the user's list. */
export function auditVerdictOf(results: Results, unseen: Amount): AuditVerdict {
  const { findings, notChecked, comparison, sample } = results;
  const errors = findings.filter(({ severity }) => severity === 'error');
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  const problems = [...errors, ...warnings];
  const isIncomplete = notChecked.some(({ failed }) => failed);
  const isCompared = comparison !== undefined && comparison.state !== 'not-compared';
  // Findings are for the audit's crawlers and the URLs that it saw. A draft may harm others.
  const blocksMore = !!comparison?.diff?.changes.some(({ after }) => !after.allowed);
  const droppedSitemaps = comparison?.sitemaps.removed.length ?? 0;
  const sawNoUrl = sample.of === 0;
  const hasGaps = notChecked.length > 0 || sample.pages < sample.of;
  const engines = mainSearchEngines();
  const losers = engines.filter((engine) =>
    comparison?.diff?.crawlers?.some(
      ({ agents, dialect, nowBlocked }) =>
        !dialect && nowBlocked.urls > 0 && agents.includes(engine),
    ),
  );
  const losing = { agents: losers, isEvery: losers.length === engines.length };
  const takesAway = blocksMore || losers.length > 0 || droppedSitemaps > 0;
  const isQuiet = problems.length === 0 && !isIncomplete;

  const said = [
    isIncomplete && conclusion('incomplete'),
    problems.length > 0 &&
      conclusion('problems', { errors: errors.length, warnings: warnings.length }),
    isQuiet && sawNoUrl && conclusion('only-file'),
    isQuiet && !sawNoUrl && !takesAway && conclusion(hasGaps ? 'sound-so-far' : 'sound'),
    isCompared &&
      problems.length > 0 &&
      conclusion('from-draft', {
        count: problems.filter(({ change }) => change === 'new').length,
        of: problems.length,
      }),
    takesAway && !problems.some(({ change }) => change === 'new')
      ? conclusion('review-draft', { ...losing, blocksMore, droppedSitemaps })
      : losers.length > 0 && conclusion('engines-lose', losing),
    isMuch(unseen) && conclusion('traffic-unseen', unseen),
  ];
  const message = said.flatMap((sentence) => (sentence ? [sentence.message] : [])).join(' ');
  if (isIncomplete) return { level: 'incomplete', message };
  if (errors.length > 0) return { level: 'error', message };
  return { level: warnings.length > 0 || takesAway || sawNoUrl ? 'warning' : 'ok', message };
}
