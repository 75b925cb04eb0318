/** A function that works out its result once for each key. */
export function memoized<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

/** Numbers texts as it meets them, so that long ones can be compared many times at no cost. */
export function numbering(): (text: string) => number {
  let count = 0;
  return memoized(() => count++);
}
