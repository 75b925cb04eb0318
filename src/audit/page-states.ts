import type { PageStates, PagesAlike } from './crawl/summary.ts';
import type { AuditedPage, PageVerdict } from './report.ts';

export function statesOf({ verdicts, status, redirects }: AuditedPage): PageStates {
  const agentsWith = (holds: (verdict: PageVerdict) => boolean) =>
    verdicts.filter(holds).map(({ agent }) => agent);
  return {
    blocked: agentsWith(({ canFetch }) => canFetch === false),
    noindex: agentsWith(({ noindex }) => noindex === true),
    indexable: agentsWith(({ canIndex }) => canIndex === 'yes'),
    failing: status !== undefined && status >= 400,
    unfetched: status === undefined && redirects.length === 0,
  };
}

/** Counts the pages that a report has no room to list. */
export class PageTally {
  private readonly byStates = new Map<string, PagesAlike>();

  add(page: AuditedPage): void {
    const states = statesOf(page);
    const key = JSON.stringify(states);
    this.byStates.set(key, { states, count: (this.byStates.get(key)?.count ?? 0) + 1 });
  }

  get counts(): PagesAlike[] {
    return [...this.byStates.values()];
  }
}
