import { recognizeAcrossCopies } from '../../common/across-copies.ts';
import { formatNumber } from '../../common/words.ts';
import { MAX_BYTES } from './limits.ts';

export type SitemapErrorCode =
  | 'empty'
  | 'html'
  | 'robots-txt'
  | 'not-a-sitemap'
  | 'malformed'
  | 'truncated'
  | 'broken-gzip'
  | 'bad-entry'
  | 'too-many-entries'
  | 'too-large'
  | 'invalid-url'
  | 'http-status'
  | 'fetch-failed'
  | 'timeout'
  | 'loop'
  | 'too-deep'
  | 'too-many-sitemaps';

interface Details {
  readonly sitemap?: string | undefined;
  readonly status?: number | undefined;
  readonly cause?: unknown;
}

/** One sitemap could not be read, or not all of it. */
export class SitemapError extends Error {
  override readonly name = 'SitemapError';
  readonly code: SitemapErrorCode;
  /** The sitemap's URL, if it is known. */
  readonly sitemap: string | undefined;
  /** For `http-status`. */
  readonly status: number | undefined;
  /** On the error that is thrown for want of `onProblem`: the problems that came after it. */
  readonly others: SitemapError[] = [];
  private readonly fault: string;

  /** `fault` reads on from the sitemap's name: "is empty". */
  constructor(code: SitemapErrorCode, fault: string, { sitemap, status, cause }: Details = {}) {
    super(`${sitemap ?? 'The sitemap'} ${fault}.`, cause === undefined ? undefined : { cause });
    this.code = code;
    this.fault = fault;
    this.sitemap = sitemap;
    this.status = status;
  }

  /** @internal The same problem, said of a named sitemap. */
  of(sitemap: string | undefined): SitemapError {
    return new SitemapError(this.code, this.fault, { ...this, cause: this.cause, sitemap });
  }
}
recognizeAcrossCopies(SitemapError, 'SitemapError');

export type Report = (problem: SitemapError) => void;

export const tooLarge = () =>
  new SitemapError(
    'too-large',
    `is over the limit of ${formatNumber(MAX_BYTES)} bytes, so the rest was not read`,
  );

export const isRobotsTxt = () =>
  new SitemapError('robots-txt', 'is a robots.txt file, not a sitemap');

export const overlong = () =>
  new SitemapError(
    'too-large',
    'has a line, text or tag of over 1,000,000 characters, so the rest was not read',
  );
