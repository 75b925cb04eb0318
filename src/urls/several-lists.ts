import type { UrlListError } from './list-error.ts';

/**
 * `sheet` and `weight` need to fit only one of several lists. Gives an `onUnusedOption` for all of
 * them to share, which throws once an option has fitted none.
 */
export function refuseIfUnusedByAll(listCount: number): (error: UrlListError) => void {
  const misses = new Map<string, number>();
  return (error) => {
    misses.set(error.code, (misses.get(error.code) ?? 0) + 1);
    if (misses.get(error.code) === listCount) throw error;
  };
}
