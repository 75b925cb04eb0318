/** Two typos turn a shorter word into too many other words. */
const SHORTEST_WITH_TWO_TYPOS = 7;

/**
 * The word of `known` that `typed` is nearest to, if any is near: one typo away, or two for a long
 * word. Case does not count, and of two that are equally near, the first is given.
 */
export function didYouMean(typed: string, known: Iterable<string>): string | undefined {
  const text = typed.toLowerCase();
  let meant: string | undefined;
  let fewest = Number.POSITIVE_INFINITY;
  for (const word of known) {
    const most = Math.min(word.length < SHORTEST_WITH_TWO_TYPOS ? 1 : 2, fewest - 1);
    // These two cheap tests spare nearly every comparison, which matters in a file full of junk.
    if (Math.abs(word.length - text.length) > most) continue;
    const lower = word.toLowerCase();
    if (countLettersNotIn(lower, text) > most) continue;
    const typos = editDistance(text, lower);
    if (typos <= most) [meant, fewest] = [word, typos];
  }
  return meant;
}

function countLettersNotIn(word: string, text: string): number {
  let count = 0;
  for (const letter of text) if (!word.includes(letter)) count++;
  return count;
}

/** Counts typos: letters added, dropped, changed or swapped with a neighbour. */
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
