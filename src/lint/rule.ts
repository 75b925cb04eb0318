import type { LintContext } from './context.ts';
import type { KeyLine, Span } from './document.ts';
import type { Coded } from './messages.ts';
import type { Verdict } from './phrases.ts';

/**
 * Severity follows effect. `error`: a real crawler does something that the author plainly did not
 * mean. `warning`: it may, or the line does nothing. `info`: untidy, but harmless.
 */
export type Severity = 'error' | 'warning' | 'info';

/** Replaces a span of the document. Bytes are for moving what may not be UTF-8. */
export interface Edit extends Span {
  readonly text: string | Uint8Array;
}

export interface Fix {
  /** For a button: "Remove the line". */
  readonly title: string;
  /** A safe fix is meant to change nothing for any crawler, and is applied only once that is proved. */
  readonly isSafe: boolean;
  readonly edits: readonly Edit[];
}

/** The fields of a finding other than its code and values. */
export interface FindingDetails {
  readonly severity: Severity;
  readonly line: number;
  /** Within that line. Default: all of it. */
  readonly span?: Span | undefined;
  /** A path that shows the effect. Default: that of the `verdict` among its values. */
  readonly example?: string | undefined;
  readonly fix?: Fix | undefined;
  /**
   * Set it for a finding about the whole file, or with a cause of its own. It then neither hides the
   * other findings on its line nor is hidden by them.
   */
  readonly standsAlone?: boolean | undefined;
  /** Other lines whose trouble this one causes, so that no later rule reports them; or all. */
  readonly explains?: readonly number[] | 'all' | undefined;
}

export type Finding = FindingDetails & Coded;

export interface LintRule {
  /** Stable, since users write it in configs and comments. */
  readonly name: string;
  /** One line. With `why` and `example`, it makes the rule's entry in the docs. */
  readonly summary: string;
  /** The effect on crawlers, when it is an error, and what to write instead. Markdown. */
  readonly why: string;
  /** A short file that the rule reports, unless it is about bytes or about how a file is served. */
  readonly example?: string;
  check(context: LintContext): Iterable<Finding>;
}

/** The place of a finding about a line's value. An empty value is marked by its key. */
export const atValue = ({ number, key, value }: KeyLine) => ({
  line: number,
  span: value.text ? value : key,
});

export const atKey = ({ number, key }: KeyLine) => ({ line: number, span: key });

export const allowed = (crawler: string, path: string): Verdict => ({
  crawler,
  path,
  isAllowed: true,
});

export const blocked = (crawler: string, path: string): Verdict => ({
  crawler,
  path,
  isAllowed: false,
});

/** The first of the gravest. */
export const gravestOf = <Found extends { severity: Severity }>(found: readonly Found[]) =>
  found.find(({ severity }) => severity === 'error') ??
  found.find(({ severity }) => severity === 'warning') ??
  found[0];
