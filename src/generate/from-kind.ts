import { dialects } from '../crawlers/dialects.ts';
import type { Document } from '../lint/document.ts';
import { otherContentOf } from '../syntax/other-content.ts';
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
export function refuseOtherContent(file: Source, { lines }: Document): void {
  const content = otherContentOf(file);
  if (content) {
    throw new NotRobotsTxtError(
      `is ${content}, and not a robots.txt file. If there are rules in it, save them alone as plain UTF-8 text.`,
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
}
