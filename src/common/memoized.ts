/** A function that works out its result once for each key. */
export function memoized<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Result;
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}

/** The same, but a result lasts only as long as its key. */
export function weaklyMemoized<Key extends object, Result extends object | string>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined) return known;
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}

/** Numbers values as it meets them, so that long texts or objects can be part of a short key. */
export function numbering<Value = string>(): (value: Value) => number {
  let count = 0;
  return memoized(() => count++);
}
