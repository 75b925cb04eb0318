import { groupBy } from '../../common/group-by.ts';
import { counted, formatNumber, listed } from '../../common/words.ts';
import type { Document } from '../../lint/document.ts';
import type { Severity } from '../../lint/rule.ts';
import { codeFrame } from '../../report/code-frame.ts';
import { type LintRow, worstFirst } from '../../report/lint-row.ts';
import { printable } from '../../report/safe-text.ts';
import { headline } from '../exit.ts';
import { type Style, styled, wrapped } from '../output.ts';

const COLOURS: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'cyan' };
const FRAMES_OF_ONE_RULE = 5;
const LINES_OF_FOLD = 8;

/** One source's problems, worst first. Those of one rule stay together, and a long run is folded. */
export function problemsText(rows: readonly LintRow[], document: Document): string {
  const runs = groupBy(worstFirst(rows), ({ severity, rule }) => `${severity} ${rule}`);
  const parts = [...runs.values()].flatMap((run) => {
    const frames = run.slice(0, FRAMES_OF_ONE_RULE).map((row) => problemText(row, document));
    const rest = run.slice(FRAMES_OF_ONE_RULE);
    if (rest.length === 0) return frames;
    const lines = listed(
      rest.map(({ line }) => String(line)),
      LINES_OF_FOLD,
    );
    const where = `${rest.length === 1 ? 'line' : 'lines'} ${lines}`;
    return [
      ...frames,
      `… and ${formatNumber(rest.length)} more of ${rest[0]?.rule}, on ${where}\n\n`,
    ];
  });
  return parts.join('');
}

function problemText(row: LintRow, document: Document): string {
  const { source, line, column, endColumn, severity, rule, message } = row;
  const paint = (text: string) => styled(COLOURS[severity], text);
  const place = styled('bold', `${printable(source)}:${line}:${column}`);
  const text = `${place} ${paint(severity)} ${styled('dim', rule)}\n${wrapped(printable(message), '  ')}`;
  const written = document.textOf(document.line(line) ?? { start: 0, end: 0 });
  if (written === '') return `${text}\n`;
  const { code, indent, width } = codeFrame(written, column, endColumn);
  const gutter = (label: string) => styled('dim', `${label.padStart(7)} |`);
  const marks = ' '.repeat(indent) + paint('^'.repeat(width));
  return `${text}${gutter(String(line))} ${code}\n${gutter('')} ${marks}\n\n`;
}

export interface Tally extends Record<Severity, number> {
  sources: number;
  safeFixes: number;
  unsafeFixes: number;
}

export function summaryText(tally: Tally, showsInfo: boolean): string {
  const { error, warning, info, sources, safeFixes, unsafeFixes } = tally;
  const found = [
    error > 0 && counted(error, 'error'),
    warning > 0 && counted(warning, 'warning'),
    showsInfo && info > 0 && `${formatNumber(info)} info`,
  ].filter(Boolean);
  const sentences = [
    headline(`${found.join(', ') || 'No errors or warnings'} in ${counted(sources, 'file')}.`, {
      isAllClear: found.length === 0,
    }),
    !showsInfo && info > 0 && `${formatNumber(info)} info hidden; --info shows all.`,
    safeFixes > 0 && `--fix can try ${counted(safeFixes, 'safe fix', 'safe fixes')}.`,
    unsafeFixes > 0 &&
      `--fix --unsafe can make ${counted(unsafeFixes, 'fix', 'fixes')} that may change verdicts.`,
  ];
  return wrapped(sentences.filter(Boolean).join(' '), '');
}
