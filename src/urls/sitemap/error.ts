import { recognizeAcrossCopies } from '../../common/across-copies.ts';
import { type SitemapFinding, sitemapFinding } from './messages.ts';

type BeforeSlash<Code> = Code extends `${infer Start}/${string}` ? Start : Code;

export type SitemapErrorCode = BeforeSlash<SitemapFinding['code']>;

/** One sitemap could not be read, or not all of it. */
export class SitemapError extends Error {
  override readonly name = 'SitemapError';
  readonly code: SitemapErrorCode;
  /** The exact cause and its values. Its `message` is the error's, less the sitemap's name. */
  readonly finding: SitemapFinding;
  /** The sitemap's URL, if it is known. */
  readonly sitemap: string | undefined;
  /** For `http-status`. */
  readonly status: number | undefined;
  /** Without `onProblem`, only the first problem is thrown. These are the ones after it. */
  readonly others: SitemapError[] = [];

  constructor(finding: SitemapFinding, cause?: unknown, sitemap?: string) {
    super(`${sitemap ?? 'The sitemap'} ${finding.message}`, cause === undefined ? {} : { cause });
    this.code = finding.code.split('/')[0] as SitemapErrorCode;
    this.finding = finding;
    this.sitemap = sitemap;
    this.status = finding.code === 'http-status' ? finding.values.status : undefined;
  }

  /** @internal The same problem, with the sitemap's URL in its message. */
  of(sitemap: string | undefined): SitemapError {
    return new SitemapError(this.finding, this.cause, sitemap);
  }
}
recognizeAcrossCopies(SitemapError, 'SitemapError');

export type ProblemHandler = (problem: SitemapError) => void;

export const sitemapError = <Code extends SitemapFinding['code']>(
  ...codeAndValues: Parameters<typeof sitemapFinding<Code>>
) => new SitemapError(sitemapFinding<Code>(...codeAndValues) as SitemapFinding);
