/** Yields each item's result in the items' order, with up to `width` of them under way or waiting. */
export async function* inOrder<Item, Result>(
  items: Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for (const item of items) {
    const result = work(item);
    // A failure is thrown when its turn comes, and must not count as unhandled before that.
    result.catch(() => {});
    started.push(result);
    if (started.length === width) yield* started.splice(0, 1);
  }
  yield* started;
}
