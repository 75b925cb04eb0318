/** Uses `localStorage`, and gives `undefined` if that fails. */
export function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    // The browser is set to keep nothing, is full, or what it kept is damaged.
    return undefined;
  }
}
