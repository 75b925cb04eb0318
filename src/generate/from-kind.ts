import { dialects } from '../crawlers/dialects.ts';
import type { Document } from '../lint/document.ts';
import { FOREIGN_KIND_NAMES, foreignKindOf } from '../syntax/file-kind.ts';
import { readRecord } from '../syntax/records.ts';
import type { Source } from '../syntax/source.ts';

/** The input of `configFrom` is not a robots.txt file. */
export class NotRobotsTxtError extends Error {
  /** Ends a sentence that starts with the file's name. */
  readonly problem: string;

  constructor(problem: string) {
    super(`The file ${problem}`);
    this.problem = problem;
  }
}

/** Any text at all is equivalent to a config with no rules, so that proof would mean nothing. */
export function refuseOtherContent(file: Source, { octets, lines }: Document): void {
  const foreignKind = foreignKindOf(octets);
  if (foreignKind) {
    throw new NotRobotsTxtError(
      `is ${FOREIGN_KIND_NAMES[foreignKind]}, and not a robots.txt file. If there are rules in it, save them alone as plain UTF-8 text.`,
    );
  }
  if (lines.every(({ kind, comment }) => kind === 'blank' && !comment)) {
    throw new NotRobotsTxtError('is empty, so there is nothing to make a config of.');
  }
  const kinds = new Set(
    lines.map(({ kind, number }) =>
      kind === 'record' ? readRecord(file.fromUtf16 ?? file, number - 1, dialects.rfc)?.type : kind,
    ),
  );
  const hasRule = kinds.has('allow') || kinds.has('disallow');
  if (hasRule && !kinds.has('agent')) {
    throw new NotRobotsTxtError(
      'has no User-agent line that crawlers can read, so they ignore its rules. Put one above them, such as "User-agent: *".',
    );
  }
  // An error page may echo the User-Agent header, so that line alone proves nothing.
  const hasGroup =
    kinds.has('agent') && (hasRule || kinds.has('crawl-delay') || kinds.has('content-signal'));
  if (!hasGroup && (kinds.has('junk') || kinds.has('unknown'))) {
    throw new NotRobotsTxtError('is not a robots.txt file: it has other text, and no rules.');
  }
}
