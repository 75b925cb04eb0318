import type { CheckRow } from '../../check/rows.ts';
import { type CheckPrinter, cachedByVerdict } from '../../report/check-printer.ts';
import { describeReason, describeRule } from '../../report/check-row.ts';
import { printable } from '../../report/safe-text.ts';
import { styled } from '../output.ts';

const CELL_WIDTH = 5;
const MAX_LEGEND_LINES = 40;

/** One line for each URL, and a column for each crawler. A legend spells out the deciding lines. */
export function gridPrinter(agents: readonly string[]): CheckPrinter {
  const reasons = new Map<string, CheckRow>();
  const notes = new Set<string>();
  let hasMore = false;

  const cellOf = cachedByVerdict((row) => {
    hasMore ||= reasons.size + notes.size >= MAX_LEGEND_LINES;
    if (!hasMore && row.allowed !== null) {
      if (row.rule || row.reason === 'void') reasons.set(legendOf(row), row);
      for (const note of row.notes) notes.add(note);
    }
    if (row.allowed === null) return styled('yellow', '?'.padEnd(CELL_WIDTH));
    const cell = `${row.allowed ? '✓' : '✗'}${row.rule?.line ?? ''} `.padEnd(CELL_WIDTH);
    return styled(row.allowed ? 'green' : 'red', cell);
  });

  const rail = styled('dim', '│'.padEnd(CELL_WIDTH));
  let header = agents.map((agent, column) => `${rail.repeat(column)}${agent}\n`).join('');
  return {
    print(rows) {
      let text = header;
      header = '';
      for (const [i, row] of rows.entries()) {
        text += cellOf(row);
        if ((i + 1) % agents.length === 0) text += `${printable(row.url)}\n`;
      }
      return text;
    },
    end() {
      const lines = [
        '✓ allowed   ✗ blocked   A number is the deciding line.',
        ...[...reasons].sort(([, a], [, b]) => bySiteAndLine(a, b)).map(([reason]) => reason),
        ...[...notes].map((note) => `note: ${note}`),
        ...(hasMore ? ['… and more. Use --agent or --format csv to see every reason.'] : []),
      ];
      return `\n${lines.map((line) => `${printable(line)}\n`).join('')}`;
    },
  };
}

function legendOf(row: CheckRow): string {
  const reason = row.rule ? describeRule(row.rule) : `${row.agent}: ${describeReason(row)}`;
  const group = row.token === '*' ? ' (group *)' : row.rule ? ' (named group)' : '';
  return `${row.fetch ? `${row.fetch.url}, ` : ''}${reason}${group}`;
}

function bySiteAndLine(a: CheckRow, b: CheckRow): number {
  const [siteOfA = '', siteOfB = ''] = [a.fetch?.url, b.fetch?.url];
  if (siteOfA !== siteOfB) return siteOfA < siteOfB ? -1 : 1;
  return (a.rule?.line ?? 0) - (b.rule?.line ?? 0);
}
