import { htmlDocument } from '../../report/html/document.tsx';
import { tidied } from '../../report/html/tidied.ts';
import type { AuditReport, Gap } from '../report.ts';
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

const UNREAD_INPUT =
  'Part of the URL list or of the other files given to the audit could not be read, so the counts of URLs and traffic may be too low.';

/** The words for a fault in the sender's own files have paths and flags, and are for the sender. */
function gapsForClient(gaps: readonly Gap[]): Gap[] {
  const others = gaps.filter(({ code }) => code !== 'bad-input');
  if (others.length === gaps.length) return others;
  return [{ code: 'bad-input', message: UNREAD_INPUT, failed: true }, ...others];
}

export function auditHtml(audited: AuditReport): string {
  const report = tidied({ ...audited, notChecked: gapsForClient(audited.notChecked) });
  return htmlDocument({
    title: titleOf(report),
    summary: <AuditSummary report={report} note={audited.note} />,
    chapters: CHAPTERS.flatMap((chapterOf) => chapterOf(report) ?? []),
  });
}
