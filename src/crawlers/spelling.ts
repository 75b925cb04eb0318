import type { Crawler } from './crawler.ts';
import { crawlers } from './registry.ts';

// Shorter names are one letter from too many others for a hint to mean anything.
const SHORTEST_HINTED_NAME = 5;

/** The known crawler that `name` is closest to, within `maxEdits` typing slips. */
export function closestCrawler(name: string, maxEdits: number): Crawler | undefined {
  if (name.length < SHORTEST_HINTED_NAME) return undefined;
  const typed = name.toLowerCase();
  let closest: Crawler | undefined;
  let fewestEdits = maxEdits + 1;
  for (const crawler of crawlers) {
    if (Math.abs(crawler.name.length - typed.length) >= fewestEdits) continue;
    const edits = editDistance(typed, crawler.name.toLowerCase());
    if (edits < fewestEdits) [closest, fewestEdits] = [crawler, edits];
  }
  return closest;
}

/** Counts letters added, dropped, changed or swapped with a neighbour. */
export function editDistance(a: string, b: string): number {
  let twoUp: number[] = [];
  let up = Array.from({ length: b.length + 1 }, (_, column) => column);
  const cell = (row: number[], column: number) => row[column] ?? Number.POSITIVE_INFINITY;
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const changed = cell(up, j) + (a[i] === b[j] ? 0 : 1);
      const isSwap = a[i] === b[j - 1] && a[i - 1] === b[j];
      const swapped = isSwap ? cell(twoUp, j - 1) + 1 : changed;
      row.push(Math.min(changed, swapped, cell(up, j + 1) + 1, cell(row, j) + 1));
    }
    [twoUp, up] = [up, row];
  }
  return cell(up, b.length);
}
