/*
 * A radix trie on the patterns' heads, laid out in one array of integers, since an object for each
 * node would take several times the memory. What follows a head's wildcard is a tail, and hangs on
 * the head's node. With the rules `/a/` and `/ab*.pdf`, the root spells `/a` and has two edges: `/`
 * leads to a node that the first rule decides, and `b` to one that has the second as its tail.
 */

// The array starts with two cells for each rank and for "no rule": its offset in the joined
// patterns, and twice its line plus 1 for Allow. The root comes next.

// The cells of a node.
/** How many characters of a path the node stands for, from the root. */
export const DEPTH = 0;
/** Where a pattern that passes through the node starts in the joined patterns; that is its label. */
export const TEXT = 1;
/** The best rule without a tail, here or above; the number of rules if there is none. */
export const RULE = 2;
/** The nearest block of tails, here or above; 0 if there is none. */
export const TAILS = 3;
/** Each edge is a character and a node, in order of character. A lone `LAST_EDGE` ends them. */
export const EDGES = 4;
export const EDGE_SIZE = 2;
export const LAST_EDGE = 0xffff;

// The cells of a block of tails.
export const TAILS_ABOVE = 0;
export const HEAD_LENGTH = 1;
export const TAIL_COUNT = 2;
/** Each tail is a rule and two slots of the pair filter, best rule first. */
export const FIRST_TAIL = 3;
export const TAIL_SIZE = 3;
