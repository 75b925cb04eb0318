import { htmlDocument } from '../../report/html/document.tsx';
import { tidied } from '../../report/html/tidied.ts';
import { gapsForClient } from '../coverage.ts';
import type { AuditReport } from '../report.ts';
import { accessChapter } from './access-map.tsx';
import { draftChapter } from './draft.tsx';
import { coverageChapter, findingsChapter } from './findings.tsx';
import { copiesChapter, pagesChapter, rulesChapter, sitemapsChapter } from './listings.tsx';
import { AuditSummary, titleOf } from './summary.tsx';

const CHAPTERS = [
  draftChapter,
  findingsChapter,
  coverageChapter,
  accessChapter,
  pagesChapter,
  rulesChapter,
  sitemapsChapter,
  copiesChapter,
];

export function auditHtml(audited: AuditReport): string {
  const report = tidied({ ...audited, notChecked: gapsForClient(audited) });
  return htmlDocument({
    title: titleOf(report),
    summary: <AuditSummary report={report} note={audited.note} />,
    chapters: CHAPTERS.flatMap((chapterOf) => chapterOf(report) ?? []),
  });
}
