// The pieces that the tables of messages share.

import { codeSpan } from '../common/code-span.ts';
import { listed, shortened } from '../common/words.ts';

/** What a crawler may do with a path, as the file stands. */
export interface Verdict {
  /** For a crawler that is not in the registry, its name as Markdown code, or a description. */
  readonly crawler: string;
  readonly path: string;
  readonly isAllowed: boolean;
}

/** A finding's values have a verdict once a path is found that shows its effect. */
export type Shown = { verdict: Verdict };
export type MaybeShown = { verdict?: Verdict | undefined };

const MAX_QUOTED = 80;
const MAX_NAMES_LISTED = 8;

/** Text from the file, for a message. */
export const quoted = (text: string): string => codeSpan(shortened(text, MAX_QUOTED));

export const writeInstead = (meant: string | undefined): string =>
  meant ? ` Write ${quoted(meant)}.` : '';

export const sameFor = (others: readonly string[]): string =>
  others.length > 0 ? ` The same goes for ${listed(others, MAX_NAMES_LISTED)}.` : '';

export const mayCrawl = ({ isAllowed, path }: Omit<Verdict, 'crawler'>): string =>
  `${isAllowed ? 'may' : 'may not'} crawl ${quoted(path)}`;

export const stated = (verdict: Verdict): string => `${verdict.crawler} ${mayCrawl(verdict)}`;

/** A clause to end a sentence with; nothing without a verdict. */
export const so = (verdict?: Verdict): string => (verdict ? `, so ${stated(verdict)}` : '');

/** A sentence to add to a message; nothing without a verdict. */
export const asAResult = (verdict?: Verdict): string =>
  verdict ? ` As a result, ${stated(verdict)}.` : '';
