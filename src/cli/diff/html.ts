import type { DiffView } from '../../report/diff-view.ts';
import type { DiffReportOptions } from '../../report/html/diff-report.ts';
import type { DiffResult, ReportOptions } from './result.ts';

export async function htmlOf(
  view: DiffView,
  { diff, names, changedUrls, faults }: DiffResult,
  { title, note }: ReportOptions,
): Promise<string> {
  // The renderer's JSX has its own tsconfig, so the compiler must not follow this import.
  const { diffHtml } = await import('../../report/html/diff.tsx' as string);
  const date = new Date().toISOString();
  const options: DiffReportOptions = { diff, names, title, note, date, faults, changedUrls };
  return diffHtml(view, options);
}
