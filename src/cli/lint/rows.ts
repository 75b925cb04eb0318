import { relative, sep } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import { formatNumber } from '../../common/words.ts';
import { RULES } from '../../lint/rules/index.ts';
import { annotation } from '../../report/annotations.ts';
import { type LintRow, worstFirst } from '../../report/lint-row.ts';
import { toJson } from '../../report/safe-text.ts';
import { sarifLog } from '../../report/sarif.ts';
import { causesOfGaps } from '../exit.ts';
import { warn } from '../messages.ts';
import { write } from '../output.ts';
import { jsonRows, writeCsvTable } from '../rows.ts';

const COLUMNS = [
  'source',
  'rule',
  'severity',
  'line',
  'column',
  'endColumn',
  'message',
  'example',
] as const;

// GitHub refuses a run with more.
const MAX_SARIF_RESULTS = 25_000;

/** GitHub keeps only the first few, and knows a file by its path in the repository. */
const forGitHub = (rows: readonly LintRow[]) =>
  worstFirst(rows).map((row) =>
    /^https?:\/\//.test(row.source)
      ? row
      : { ...row, source: relative('.', row.source).replaceAll(sep, '/') },
  );

/** The formats that programs read. */
export const ROW_WRITERS = {
  json: (rows) => write(jsonRows(rows)),
  csv: (rows) =>
    writeCsvTable(
      COLUMNS,
      rows.map((row) => COLUMNS.map((column) => row[column])),
    ),
  sarif(rows) {
    const kept = forGitHub(rows).slice(0, MAX_SARIF_RESULTS);
    if (kept.length < rows.length)
      warn(`The log has only the worst ${formatNumber(kept.length)} problems.`);
    return write(`${toJson(sarifLog(kept, RULES, manifest.version, causesOfGaps()))}\n`);
  },
  github: (rows) => write(forGitHub(rows).map(annotation).join('')),
} satisfies Record<string, (rows: readonly LintRow[]) => Promise<void>>;
