import { STAR } from '../syntax/ascii.ts';
import type { Reading } from './reading.ts';
import type { RuleIndex } from './rule-index.ts';
import { patternStart, STOP } from './rule-table.ts';

// Upper bounds on what V8 holds, in bytes. `npm run bench -- client` compares them with the heap.
const BYTES_OF_RECORD = 500;
/** Explaining may add a string for each rule, and a table of the misfits or of the rules reordered. */
const COPIES_OF_TABLE = 4;
/** Rules with wildcards may come to be compiled a second time, into an automaton. */
const BYTES_OF_WILDCARD_CHARACTER = 90;

export function bytesOf({ rules, records, licenses }: Reading): number {
  let bytes = bytesOfIndex(rules);
  for (const { value } of [...records, ...licenses]) bytes += BYTES_OF_RECORD + 10 * value.length;
  return bytes;
}

function bytesOfIndex(index: RuleIndex): number {
  let bytes = index.bytes.length * COPIES_OF_TABLE;
  for (const rule of index.rows()) {
    const start = patternStart(rule);
    let hasWildcard = false;
    let at = start;
    for (; index.bytes[at] !== STOP; at++) hasWildcard ||= index.bytes[at] === STAR;
    if (hasWildcard) bytes += (at - start) * BYTES_OF_WILDCARD_CHARACTER;
  }
  return bytes;
}
