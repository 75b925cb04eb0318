import type { AuditReport, Case, CaseChange } from '../../audit/report.ts';
import { ruleText } from '../../report/check-row.ts';
import { csvLine, csvUrlCell } from '../../report/csv.ts';
import { verdictGroups } from './text.ts';

export const HEADER = 'finding,severity,url,agents,line,rule,file,detail\n';

const CHANGES: Partial<Record<CaseChange, string>> = {
  new: 'new with the draft',
  existing: 'already there',
};

export function caseLines(cases: readonly Case[]): string {
  // Thousands of cases differ only in their URL, and quoting costs more than judging.
  const endings = new Map<string, string>();
  let text = '';
  for (const { id, severity, url = '', agents, rule, file, detail, change } of cases) {
    const written = rule && ruleText(rule);
    const cells = [
      agents.join('; '),
      rule?.line,
      written,
      file,
      [change && CHANGES[change], detail].filter(Boolean).join('; '),
    ];
    const key = cells.join('\n');
    const ending = endings.get(key) ?? csvLine(cells);
    endings.set(key, ending);
    text += `${id},${severity},${csvUrlCell(url)},${ending}\n`;
  }
  return text;
}

/** The pages' verdicts and what was not checked, in the columns of the findings. */
export function closingLines({ pages, notChecked }: AuditReport): string {
  const row = (kind: string, detail: string, url = '', agents: string[] = []) =>
    `${csvLine([kind, '', url, agents.join('; '), '', '', '', detail])}\n`;
  const verdictRows = pages.flatMap(({ url, verdicts }) =>
    verdictGroups(verdicts).map(({ agents, words }) => row('page', words, url, agents)),
  );
  return verdictRows.concat(notChecked.map(({ message }) => row('not-checked', message))).join('');
}
