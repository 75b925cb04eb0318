import { recognizeAcrossCopies } from '../../common/across-copies.ts';
import { shortened } from '../../common/words.ts';

/** The way to a value in the expectations, such as `[0, 'blocked', 2]`. */
export type Keys = readonly (string | number)[];

export interface Remark {
  readonly keys: Keys;
  readonly message: string;
}

/** Expectations that are malformed, ambiguous or could never fail. */
export class ExpectationError extends Error {
  override readonly name = 'ExpectationError';
  readonly mistakes: readonly Remark[];

  constructor(mistakes: readonly Remark[]) {
    super(mistakes.map(({ keys, message }) => `${JSON.stringify(keys)}: ${message}`).join('\n'));
    this.mistakes = mistakes;
  }
}
recognizeAcrossCopies(ExpectationError, 'ExpectationError');

export function refuse(keys: Keys, message: string): never {
  throw new ExpectationError([{ keys, message }]);
}

/** Like `map`, but it goes on after a mistake, so that one run reports them all. */
export function mapAll<Item, Result>(
  items: readonly Item[],
  read: (item: Item, index: number) => Result,
): Result[] {
  const mistakes: (readonly Remark[])[] = [];
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    try {
      results.push(read(item, index));
    } catch (error) {
      if (!(error instanceof ExpectationError)) throw error;
      mistakes.push(error.mistakes);
    }
  }
  if (mistakes.length > 0) throw new ExpectationError(mistakes.flat());
  return results;
}

export const quoted = (text: string): string => JSON.stringify(shortened(text, 100));

export interface Value {
  readonly value: unknown;
  readonly keys: Keys;
}
