import { dialects } from '../crawlers/dialects.ts';
import type { Document } from '../lint/document.ts';
import { otherContentOf } from '../syntax/other-content.ts';
import { readRecord } from '../syntax/records.ts';
import type { Source } from '../syntax/source.ts';
import { type Finding, findingAt } from './findings.ts';

/** The input of `configFrom` is not a robots.txt file. */
export class NotRobotsTxtError extends Error {
  readonly code: Finding['code'];
  /** Ends a sentence that starts with the file's name. */
  readonly problem: string;

  constructor({ code, message }: Finding) {
    super(`The file ${message}`);
    this.code = code;
    this.problem = message;
  }
}

/** Any text at all is equivalent to a config with no rules, so that proof would mean nothing. */
export function refuseOtherContent(file: Source, { lines }: Document): void {
  const content = otherContentOf(file);
  if (content) throw new NotRobotsTxtError(findingAt([], 'other-content', { content }));
  if (lines.every(({ kind, comment }) => kind === 'blank' && !comment)) {
    throw new NotRobotsTxtError(findingAt([], 'empty-file'));
  }
  const kinds = new Set(
    lines.map(({ kind, number }) =>
      kind === 'record' ? readRecord(file.fromUtf16 ?? file, number - 1, dialects.rfc)?.type : kind,
    ),
  );
  const hasRule = kinds.has('allow') || kinds.has('disallow');
  if (hasRule && !kinds.has('agent')) {
    throw new NotRobotsTxtError(findingAt([], 'rules-without-agent'));
  }
}
