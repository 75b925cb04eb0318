/** The sitemap protocol's limits for one file after decompression. */
export const MAX_ENTRIES = 50_000;
export const MAX_BYTES = 52_428_800;
/** The protocol's limit in characters. It also bounds the memory of queued sitemaps and `xml:base`. */
export const LONGEST_SITEMAP_URL = 2048;

/** Our own limits. A node is one text, tag or comment, measured in characters. */
export const LONGEST_NODE = 1_000_000;
export const DEEPEST_ELEMENT = 100;
