import type { DiffView } from '../diff-view.ts';
import type { DiffReportOptions } from './diff-report.ts';
import { htmlDocument } from './document.tsx';

export function diffHtml(view: DiffView, options: DiffReportOptions): string {
  const title = options.title ?? 'robots.txt comparison';
  const summary = [<h1>{title}</h1>, <p>{view.headline}</p>];
  return htmlDocument({ title, summary, chapters: [] });
}
