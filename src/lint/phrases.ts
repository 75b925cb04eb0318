// The pieces that the tables of messages share.

import { codeSpan } from '../common/code-span.ts';
import { shortened } from '../common/words.ts';

/** What a crawler may do with a path, as the file stands. */
export interface Verdict {
  /** For a crawler that is not in the registry, its name as Markdown code, or a description. */
  readonly crawler: string;
  readonly path: string;
  readonly isAllowed: boolean;
}

/** The values of a finding whose effect was shown, and of one whose effect may have been. */
export type Shown = { verdict: Verdict };
export type MaybeShown = { verdict?: Verdict | undefined };

const MAX_QUOTED = 80;

/** Text from the file, for a message. */
export const quoted = (text: string): string => codeSpan(shortened(text, MAX_QUOTED));

export const mayCrawl = ({ isAllowed, path }: Omit<Verdict, 'crawler'>): string =>
  `${isAllowed ? 'may' : 'may not'} crawl ${quoted(path)}`;

export const stated = (verdict: Verdict): string => `${verdict.crawler} ${mayCrawl(verdict)}`;

/** A clause to end a sentence with; nothing without a verdict. */
export const so = (verdict?: Verdict): string => (verdict ? `, so ${stated(verdict)}` : '');

/** Ends a message with a sentence about the verdict, if there is one. */
export function withResult<Values>(words: (values: Values) => string) {
  return (values: Values & MaybeShown): string =>
    words(values) + (values.verdict ? ` As a result, ${stated(values.verdict)}.` : '');
}
