/** Nothing is read until it is iterated. */
export interface Batched<Item> extends AsyncIterable<Item> {
  /** The same items in arrays, none of them empty. It saves a promise for each item. */
  batches(): AsyncIterable<Item[]>;
}

const BATCH_SIZE = 1000;

export function batched<Item>(read: () => AsyncIterable<Item[]>): Batched<Item> {
  async function* batches() {
    for await (const batch of read()) if (batch.length > 0) yield batch;
  }
  return {
    batches,
    async *[Symbol.asyncIterator]() {
      for await (const batch of batches()) for (const item of batch) yield item;
    },
  };
}

/** The items in order, `size` at a time. */
export function* slicesOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

/** An asynchronous source may be slow, so each of its items goes on as soon as it comes. */
export async function* batchesOf<Item>(
  items: Batched<Item> | AsyncIterable<Item> | Iterable<Item>,
): AsyncGenerator<Item[]> {
  if ('batches' in items) return yield* items.batches();
  if (!(Symbol.iterator in items)) {
    for await (const item of items) yield [item];
    return;
  }
  let batch: Item[] = [];
  for (const item of items) {
    if (batch.push(item) < BATCH_SIZE) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
