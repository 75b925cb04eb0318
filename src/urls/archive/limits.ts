// docs/url-lists.md states each of these.

/** An archive's directory is at its end, so the whole of it is held in memory. */
export const MAX_ARCHIVE_BYTES = 100_000_000;
export const MAX_FILES = 2000;
/** Of all files together. They are streamed, so this bounds time. */
export const MAX_UNPACKED_BYTES = 1_000_000_000;
/** Exports shrink to between a fifth and a fiftieth, and a zip bomb to a thousandth. */
export const MAX_RATIO = 200;
/** Up to here, any ratio is harmless. */
export const UNPACKED_BYTES_OF_ANY_RATIO = 20_000_000;

/** Of a part of a workbook that is kept in memory, such as its shared strings. */
export const MAX_KEPT_PART_BYTES = 300_000_000;
export const MAX_COLUMNS = 2000;
export const MAX_LINKED_CELLS = 2_000_000;
export const DEEPEST_ELEMENT = 100;
