import { shortened } from '../../common/words.ts';
import { htmlDocument } from '../../report/html/document.tsx';
import { printable } from '../../report/safe-text.ts';
import type { AuditReport } from '../report.ts';
import { accessChapter } from './access-map.tsx';
import { findingsChapter, gapsChapter } from './findings.tsx';
import { copiesChapter, pagesChapter, rulesChapter, sitemapsChapter } from './listings.tsx';
import { Summary } from './summary.tsx';

const CHAPTERS = [
  findingsChapter,
  gapsChapter,
  accessChapter,
  pagesChapter,
  rulesChapter,
  sitemapsChapter,
  copiesChapter,
];

const MAX_TEXT = 1000;
/** These must stay whole to work as links. `Link` tidies what is shown of them. */
const ADDRESS_FIELDS = new Set(['url', 'redirects', 'canonical', 'example', 'file']);

/** JSX escapes markup. This cuts long text too, and spells out controls and direction marks. */
function tidied(value: unknown): unknown {
  if (typeof value === 'string') return printable(shortened(value, MAX_TEXT));
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(tidied);
  return Object.fromEntries(
    Object.entries(value).map(([key, it]) => [key, ADDRESS_FIELDS.has(key) ? it : tidied(it)]),
  );
}

export function auditHtml(audited: AuditReport): string {
  const report = tidied(audited) as AuditReport;
  return htmlDocument({
    title: `robots.txt audit of ${report.site}`,
    summary: <Summary {...report} />,
    chapters: CHAPTERS.flatMap((chapterOf) => chapterOf(report) ?? []),
  });
}
