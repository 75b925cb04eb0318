import type { CountedDiff } from '../../analysis/url-tally.ts';

/** What the HTML report of a diff shows beside its view. */
export interface DiffReportOptions {
  readonly diff: CountedDiff;
  /** The names or addresses of the two files. Only the last part of a local path is shown. */
  readonly names: readonly [before: string, after: string];
  readonly title?: string | undefined;
  readonly note?: string | undefined;
  /** In ISO 8601. */
  readonly date: string;
  /** What was not checked, in words that name no flag or local path. */
  readonly notChecked?: readonly string[];
  readonly changedUrls?: ChangedUrls | undefined;
}

interface ChangedUrls {
  /** Heaviest first. The report shows the first 1,000, so more are not needed. */
  readonly rows: readonly ChangedUrlRow[];
  /** How many rows there are in all. */
  readonly count: number;
  readonly weightColumn?: string | undefined;
}

/** A URL with the change that its most important crawler sees. */
interface ChangedUrlRow extends UrlChange {
  readonly url: string;
  /** For the crawlers that see another change. */
  readonly otherChanges?: readonly UrlChange[];
  readonly weight?: number | undefined;
  /** The list's other columns, by name. */
  readonly columns?: Readonly<Record<string, string>> | undefined;
}

/** What changes in one URL, for the crawlers that see the same. */
export interface UrlChange {
  readonly agents: readonly string[];
  /** The verdict now. It was the opposite. */
  readonly allowed: boolean;
  /** The deciding lines, as `describeDecision` words them. */
  readonly was: string;
  readonly now: string;
}
