import type { ChangedUrls } from '../../check/changed-urls.ts';
import type { DiffView } from '../../report/diff-view.ts';
import { describeRule } from '../../report/diff-words.ts';
import type { DiffReportOptions } from '../../report/html/diff-report.ts';
import { coverage } from '../exit.ts';
import type { DiffResult, ReportOptions } from './result.ts';

const MAX_URLS = 1000;
/** For causes whose words on standard error have paths and flags, which mean nothing to a client. */
const SOMETHING_UNREAD = 'Part of the files or of the URL list could not be read or compared.';

export async function htmlOf(
  view: DiffView,
  { diff, names, changedUrls, gaps }: DiffResult,
  { title, note }: ReportOptions,
): Promise<string> {
  // The renderer's JSX has its own tsconfig, so the compiler must not follow this import.
  const { diffHtml } = await import('../../report/html/diff.tsx' as string);
  const isPartial = coverage() !== 'all';
  const headline =
    isPartial && diff.outcome === 'same' ? 'No change was found in the rest.' : view.headline;
  return diffHtml({ ...view, headline }, {
    diff,
    names,
    title,
    note,
    date: new Date().toISOString(),
    notChecked: isPartial && gaps.length === 0 ? [SOMETHING_UNREAD] : gaps,
    changedUrls: changedUrls && {
      rows: heaviestRows(changedUrls),
      count: diff.urls?.changed ?? 0,
      weightColumn: diff.weights?.[0]?.column,
    },
  } satisfies DiffReportOptions);
}

/** One row for each URL, with the change that its most important crawler sees. */
function heaviestRows(urls: ChangedUrls) {
  const rows = [];
  for (const { url, weight, cells, changes } of urls) {
    if (rows.length === MAX_URLS) break;
    const [{ agents, before, after }] = changes;
    const columns = urls.columns.map((name, index) => [name, `${cells[index] ?? ''}`] as const);
    rows.push({
      url,
      agents,
      allowed: after.allowed,
      was: describeRule(before),
      now: describeRule(after),
      weight,
      // The first column is the weight.
      columns: Object.fromEntries(columns.slice(weight === undefined ? 0 : 1)),
    });
  }
  return rows;
}
