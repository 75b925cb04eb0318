// docs/url-lists.md states each of these.
import { formatNumber } from '../../common/words.ts';
import { UrlListError } from '../list-error.ts';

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
export const MAX_KEPT_PART_BYTES = 100_000_000;
export const MAX_COLUMNS = 2000;
export const MAX_LINKED_CELLS = 2_000_000;
export const DEEPEST_ELEMENT = 100;

export function refuseBomb(size: number, packedSize: number): void {
  if (size > MAX_UNPACKED_BYTES) throw overLimit(MAX_UNPACKED_BYTES / 1e6, 'MB when unpacked');
  if (size > Math.max(UNPACKED_BYTES_OF_ANY_RATIO, packedSize * MAX_RATIO)) {
    throw new UrlListError('zip-bomb', { ratio: MAX_RATIO });
  }
}

export const overLimit = (limit: number, unit: string) =>
  new UrlListError('archive-too-large', { limit: `${formatNumber(limit)} ${unit}` });
