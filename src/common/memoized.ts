/** A function that works out its result once for each key. */
export function memoized<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

/** Numbers values as it meets them, so that long texts or objects can be part of a short key. */
export function numbering<Value = string>(): (value: Value) => number {
  let count = 0;
  return memoized(() => count++);
}
