import type { Position, Range, TextEdit } from 'vscode-languageserver-textdocument';
import type { Problem } from '../lint/lint.ts';

/** Lines count from 0, and characters are UTF-16 code units, in the text as an editor shows it. */
export type { Position, Range, TextEdit };

interface QuickFix {
  readonly title: string;
  /** It is meant to change nothing for any crawler. Ask `proveFix` before saying so. */
  readonly isSafe: boolean;
  readonly edits: TextEdit[];
}

export interface Diagnostic extends Omit<Problem, 'line' | 'column' | 'endColumn'> {
  readonly range: Range;
  readonly fix?: QuickFix;
}

/** Lists come best first, and the host filters them by what is typed. */
export interface Completion {
  readonly kind: 'key' | 'crawler' | 'value';
  readonly label: string;
  readonly detail: string;
  readonly edit: TextEdit;
  readonly isRetired?: boolean;
}

/** Never markup: it may come from the file. */
export interface HoverSpan {
  readonly text: string;
  readonly isCode: boolean;
}

export type HoverLine = readonly HoverSpan[];

export interface Hover {
  readonly range: Range;
  readonly title: string;
  readonly lines: readonly HoverLine[];
}
