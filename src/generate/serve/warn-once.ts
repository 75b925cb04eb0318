// On the global object, since frameworks bundle and load this module several times in one process.
const PRINTED = Symbol.for('robotskit.printedWarnings');

/** Prints a warning, unless this process already has. */
export function warnOnce(warning: string): void {
  const shared = globalThis as { [PRINTED]?: Set<string> };
  shared[PRINTED] ??= new Set();
  if (shared[PRINTED].has(warning)) return;
  shared[PRINTED].add(warning);
  console.warn(`robotskit: ${warning}`);
}
