import type { CheckRow } from '../../../../src/check/rows.ts';

export type Verdict = Omit<CheckRow, 'url' | 'agent'>;

/** The outcome of a row, over all of its crawlers. */
export const ALLOWED = 0;
export const BLOCKED_FOR_SOME = 1;
export const BLOCKED_FOR_ALL = 2;
export const UNTESTED = 3;

/** Flat, so that 100,000 rows cross from the worker as a few blocks of memory. */
export interface Grid {
  readonly agents: readonly string[];
  /** Every URL, end to end. */
  readonly urls: string;
  /** Where each URL starts in `urls`, and last the length of `urls`. */
  readonly starts: Uint32Array;
  /** Each URL's row in the user's list. */
  readonly listRows: Uint32Array;
  readonly outcomes: Uint8Array;
  /** Row by row, indexes into `verdicts`. */
  readonly cells: Uint32Array;
  readonly verdicts: readonly Verdict[];
}

export const urlAt = ({ urls, starts }: Grid, row: number): string =>
  urls.slice(starts[row], starts[row + 1]);

export function verdictAt({ agents, cells, verdicts }: Grid, row: number, column: number): Verdict {
  const verdict = verdicts[cells[row * agents.length + column] ?? -1];
  if (!verdict) throw new RangeError(`The grid has no cell at ${row}, ${column}.`);
  return verdict;
}

export const SHOWN = {
  all: { label: 'All', outcomes: [ALLOWED, BLOCKED_FOR_SOME, BLOCKED_FOR_ALL, UNTESTED] },
  blocked: { label: 'Blocked for any', outcomes: [BLOCKED_FOR_SOME, BLOCKED_FOR_ALL] },
  closed: { label: 'Blocked for all', outcomes: [BLOCKED_FOR_ALL] },
  allowed: { label: 'Allowed for all', outcomes: [ALLOWED] },
  untested: { label: 'Not tested', outcomes: [UNTESTED] },
};

export type Shown = keyof typeof SHOWN;

export interface Filter {
  readonly text: string;
  readonly shown: Shown;
}

/** The rows that pass, and how many each choice of verdict would show for the same text. */
export function filterRows(grid: Grid, { text, shown }: Filter) {
  const wanted = text.trim().toLowerCase();
  const { outcomes } = grid;
  const kept = SHOWN[shown].outcomes;
  const rows = new Uint32Array(outcomes.length);
  const totals = [0, 0, 0, 0];
  let count = 0;
  for (let row = 0; row < outcomes.length; row++) {
    if (wanted !== '' && !urlAt(grid, row).toLowerCase().includes(wanted)) continue;
    const outcome = outcomes[row] ?? UNTESTED;
    totals[outcome] = (totals[outcome] ?? 0) + 1;
    if (kept.includes(outcome)) rows[count++] = row;
  }
  const countOf = (choice: Shown) =>
    SHOWN[choice].outcomes.reduce((sum, outcome) => sum + (totals[outcome] ?? 0), 0);
  return { rows: rows.subarray(0, count), countOf };
}
