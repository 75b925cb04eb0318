import type { Reading } from './reading.ts';

// Upper bounds on what V8 holds, in bytes. `npm run bench -- client` compares them with the heap.
const BYTES_OF_RULE = 100;
const BYTES_OF_RECORD = 500;
const BYTES_OF_PATTERN_CHARACTER = 3;
/** Rules with wildcards may come to be compiled a second time, into an automaton. */
const BYTES_OF_WILDCARD_CHARACTER = 90;

export function bytesOf({ rules, firstMatchRules, records, licenses }: Reading): number {
  let bytes = 0;
  for (const index of [rules, rules.misfits, firstMatchRules]) {
    for (let rank = 0; index && rank < index.size; rank++) {
      const pattern = index.patternOf(rank);
      const each = pattern.includes('*') ? BYTES_OF_WILDCARD_CHARACTER : BYTES_OF_PATTERN_CHARACTER;
      bytes += BYTES_OF_RULE + pattern.length * each;
    }
  }
  for (const { value } of [...records, ...licenses]) bytes += BYTES_OF_RECORD + 10 * value.length;
  return bytes;
}
