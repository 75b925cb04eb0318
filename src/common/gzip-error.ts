/** Compressed data is damaged or cut short. It is apart from the reader, which loads on demand. */
export class GzipError extends Error {
  override readonly name = 'GzipError';
  /** zlib's own code, by which the HTTP client tells the site's faults from this machine's. */
  readonly code = 'Z_DATA_ERROR';
}

/** The message for data that ends too soon, in zlib's words. */
export const CUT_SHORT = 'unexpected end of file';
