import type { CountedDiff } from '../../analysis/counted-diff.ts';
import type { ChangedUrls } from '../../check/changed-urls.ts';
import type { InputFaults } from '../diff-gaps.ts';

/** What the HTML report of a diff shows beside its view. */
export interface DiffReportOptions {
  readonly diff: CountedDiff;
  /** The names or addresses of the two files. Only the last part of a local path is shown. */
  readonly names: readonly [before: string, after: string];
  readonly title?: string | undefined;
  readonly note?: string | undefined;
  /** In ISO 8601. */
  readonly date: string;
  readonly faults: InputFaults;
  readonly changedUrls?: ChangedUrls | undefined;
}
