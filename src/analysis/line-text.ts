import { sourceOf } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { startOf } from '../syntax/scan.ts';
import { textOf } from '../syntax/text.ts';

/** A deciding line without its comment; empty if no line decides. */
export function lineText(line: number | undefined, robots: Robots): string {
  if (!line) return '';
  const source = sourceOf(robots);
  const { bytes, lines } = source.fromUtf16 ?? source;
  const text = textOf(bytes, startOf(lines[line - 1] ?? 0), startOf(lines[line] ?? 0));
  return text.replace(/#.*/s, '').trim();
}
