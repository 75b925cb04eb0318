/** Runs something that uses `localStorage` or `sessionStorage`, and gives `undefined` if that fails. */
export function withStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    // The browser is set to keep nothing, is full, or what it kept is damaged.
    return undefined;
  }
}
