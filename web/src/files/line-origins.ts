import type { ChangeDesc, Text } from '@codemirror/state';

/**
 * For each line of the draft, the index of the loaded file's line that it is or was edited from, or
 * `NEW_LINE`. Equal lines may differ in their ends or bytes, so the text alone cannot tell.
 */
export type LineOrigins = Int32Array;

export const NEW_LINE = -1;

/** The origins after an edit that turns `before` into `after`. */
export function movedOrigins(
  origins: LineOrigins,
  changes: ChangeDesc,
  before: Text,
  after: Text,
): LineOrigins {
  const moved = new Int32Array(after.lines).fill(NEW_LINE);
  let copied = 0;
  /** Copies the old lines up to number `last`, so that it becomes line number `to`. */
  const copyUpTo = (last: number, to: number) => {
    if (last > copied) moved.set(origins.subarray(copied, last), to - (last - copied));
  };
  changes.iterChangedRanges((oldFrom, oldTo, newFrom, newTo) => {
    const [oldFirst, oldLast] = [before.lineAt(oldFrom), before.lineAt(oldTo)];
    const [newFirst, newLast] = [after.lineAt(newFrom), after.lineAt(newTo)];
    // The line in which a change starts stays itself, unless it is merely pushed down.
    copyUpTo(oldFirst.number, newFirst.number);
    if (oldTo === oldLast.from && newTo === newLast.from) {
      if (oldFirst.number === oldLast.number) moved[newFirst.number - 1] = NEW_LINE;
      moved[newLast.number - 1] = origins[oldLast.number - 1] ?? NEW_LINE;
    }
    copied = oldLast.number;
  });
  copyUpTo(before.lines, after.lines);
  return moved;
}

/** What has become of a line of the loaded file. */
const [DELETED, EDITED, INTACT] = [0, 1, 2];

/**
 * Adds what edits cannot show: a line that was moved, pasted or brought back by Undo takes an
 * equal line of the loaded file that the draft no longer has.
 */
export function completedOrigins(
  lines: readonly string[],
  originals: readonly { readonly text: string }[],
  known: LineOrigins | undefined,
): LineOrigins {
  const origins = known?.slice() ?? new Int32Array(lines.length).fill(NEW_LINE);
  const isIntact = (index: number) => originals[origins[index] ?? NEW_LINE]?.text === lines[index];
  const fates = new Uint8Array(originals.length).fill(DELETED);
  for (const [index, origin] of origins.entries()) {
    if (origin !== NEW_LINE && fates[origin] !== INTACT)
      fates[origin] = isIntact(index) ? INTACT : EDITED;
  }
  // Each text's lines are taken from the end: deleted ones before edited ones, and in the file's order.
  const missing = new Map<string, number[]>();
  for (const fate of [EDITED, DELETED]) {
    for (let origin = originals.length - 1; origin >= 0; origin--) {
      if (fates[origin] !== fate) continue;
      const text = originals[origin]?.text ?? '';
      missing.get(text)?.push(origin) ?? missing.set(text, [origin]);
    }
  }
  for (const [index, line] of lines.entries()) {
    const origin = isIntact(index) ? undefined : missing.get(line)?.pop();
    if (origin !== undefined) origins[index] = origin;
  }
  return origins;
}
