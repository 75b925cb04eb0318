import { GRAVITY, type Problem } from '../lint/lint.ts';

export interface LintRow extends Problem {
  /** A path, the URL of a site's file, or "standard input". */
  readonly source: string;
}

export const worstFirst = <Row extends Pick<Problem, 'severity'>>(rows: readonly Row[]): Row[] =>
  rows.toSorted((a, b) => GRAVITY[b.severity] - GRAVITY[a.severity]);
