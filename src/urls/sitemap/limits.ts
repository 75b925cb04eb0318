/** The protocol's, for one file after decompression. */
export const MAX_ENTRIES = 50_000;
export const MAX_BYTES = 52_428_800;
/** The protocol's, in characters. It bounds the queue of a walk, and a feed's base. */
export const LONGEST_SITEMAP_URL = 2048;

/** Ours. In characters, for one text, tag or comment. */
export const LONGEST_NODE = 1_000_000;
export const DEEPEST_ELEMENT = 100;
