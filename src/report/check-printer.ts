import type { CheckRow } from '../check/rows.ts';
import { detached } from '../common/detached.ts';
import { toJson } from './safe-text.ts';

/** Turns rows into text as they come. Each call has all of the rows of its URLs. */
export interface CheckPrinter {
  print(rows: readonly CheckRow[]): string;
  end(): string;
}

/**
 * Remembers what `render` makes of all of a row but its URL. A long list has few distinct verdicts,
 * and rendering one costs several times what reaching it did.
 */
export function cachedByVerdict<T>(render: (row: CheckRow) => T): (row: CheckRow) => T {
  const byAgent = new Map<string, Map<number | string, { row: CheckRow; rendered: T }>>();
  return (row) => {
    let cache = byAgent.get(row.agent);
    if (!cache) {
      cache = new Map();
      byAgent.set(row.agent, cache);
    }
    const key = row.rule?.line ?? row.reason;
    const known = cache.get(key);
    if (known && haveSameVerdict(known.row, row)) return known.rendered;
    const made = render(row);
    // Text that was put together is a tree of its parts, which each use would walk again.
    const rendered = typeof made === 'string' ? (detached(made) as T) : made;
    cache.set(key, { row, rendered });
    return rendered;
  };
}

/** For rows with the same line, which in one file, or one fetch, is the same rule. */
function haveSameVerdict(a: CheckRow, b: CheckRow): boolean {
  return (
    a.allowed === b.allowed &&
    a.token === b.token &&
    a.fetch === b.fetch &&
    a.notes.length === b.notes.length &&
    (a.notes.length === 0 || a.notes.every((note, i) => note === b.notes[i]))
  );
}

export function jsonPrinter(): CheckPrinter {
  const afterUrl = cachedByVerdict(({ url: _, ...rest }) => toJson(rest).slice(1));
  let separator = '[\n';
  return {
    print(rows) {
      let text = '';
      for (const row of rows) {
        text += `${separator}{"url":${toJson(row.url)},${afterUrl(row)}`;
        separator = ',\n';
      }
      return text;
    },
    end: () => (separator === ',\n' ? '\n]\n' : '[]\n'),
  };
}
