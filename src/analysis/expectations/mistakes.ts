import { recognizeAcrossCopies } from '../../common/across-copies.ts';
import {
  type CodeAndValues,
  type KeyedFinding,
  type Keys,
  keyedFindingsFrom,
} from '../../common/keyed-findings.ts';
import { MESSAGES } from './messages.ts';

export type { Keys };

/** A mistake in the expectations, or a warning. */
export type Remark = KeyedFinding<typeof MESSAGES>;

export const remarkAt = keyedFindingsFrom(MESSAGES);

/** Expectations that are malformed, ambiguous or could never fail. */
export class ExpectationError extends Error {
  override readonly name = 'ExpectationError';
  readonly code = 'bad-expectations';
  readonly mistakes: readonly Remark[];

  constructor(mistakes: readonly Remark[]) {
    super(mistakes.map(({ keys, message }) => `${JSON.stringify(keys)}: ${message}`).join('\n'));
    this.mistakes = mistakes;
  }
}
recognizeAcrossCopies(ExpectationError, 'ExpectationError');

export function refuse(keys: Keys, ...what: CodeAndValues<typeof MESSAGES>): never {
  throw new ExpectationError([remarkAt(keys, ...what)]);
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

export interface Value<Type> {
  readonly value: Type;
  readonly keys: Keys;
}
