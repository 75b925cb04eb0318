import { formatNumber } from '../common/words.ts';
import { printable } from '../report/safe-text.ts';
import { styled } from './output.ts';

/** Numbers go to the right of their column, and text to the left. */
export function table(
  header: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): string {
  if (rows.length === 0) return '';
  const texts = [header, ...rows].map((row) =>
    row.map((cell) => (typeof cell === 'number' ? formatNumber(cell) : printable(cell))),
  );
  const widths = header.map((_, i) =>
    texts.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), 0),
  );
  const pad = (text: string, i: number) =>
    typeof rows[0]?.[i] === 'number' ? text.padStart(widths[i] ?? 0) : text.padEnd(widths[i] ?? 0);
  const lines = texts.map((row) => row.map(pad).join('  ').trimEnd());
  return lines.map((line, i) => `${i === 0 ? styled('bold', line) : line}\n`).join('');
}
