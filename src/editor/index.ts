import type { LintOptions } from '../lint/context.ts';
import { fix } from '../lint/fix.ts';
import { format } from '../lint/format.ts';
import { findingsOf, type RuleFinding } from '../lint/lint.ts';
import { Draft } from '../lint/rewrite.ts';
import { completionsAt } from './completion.ts';
import { hoverAt } from './hover.ts';
import { Places } from './places.ts';
import { ShownText } from './shown-text.ts';
import type { Completion, Diagnostic, Hover, Position, TextEdit } from './types.ts';

export type * from './types.ts';

/** One version of a file. Each thing is worked out when first asked for, and all results are plain data. */
class EditorDocument {
  private readonly input: string | Uint8Array;
  private readonly options: LintOptions;
  private readonly shown: ShownText;
  private parsed: { draft: Draft<string | Uint8Array>; places: Places } | undefined;
  private findings: RuleFinding[] | undefined;
  private readonly proofs = new Map<number, boolean>();

  constructor(input: string | Uint8Array, options: LintOptions) {
    this.input = input;
    this.options = options;
    this.shown = new ShownText(input);
  }

  /** In file order. */
  diagnostics(): Diagnostic[] {
    const { draft, places } = this.parse();
    const isEditable = !draft.obstacle;
    return this.lint().map(
      ({ rule, severity, line, span, message, example, code, values, fix }) => {
        const range = places.rangeOf(
          span ?? draft.context.document.line(line) ?? { start: 0, end: 0 },
        );
        const edits = fix && isEditable ? places.textEditsOf(fix.edits) : [];
        return {
          range,
          rule,
          severity,
          message,
          code,
          values,
          ...(example !== undefined && { example }),
          ...(fix && edits.length > 0 && { fix: { title: fix.title, isSafe: fix.isSafe, edits } }),
        };
      },
    );
  }

  /** Whether the fix at this index of `diagnostics()` is proved to change nothing for any crawler. */
  proveFix(index: number): boolean {
    const offer = this.lint()[index]?.fix;
    if (!offer || this.parse().draft.obstacle) return false;
    const isProved =
      this.proofs.get(index) ?? new Draft(this.input, this.options).takeProved([offer]).length > 0;
    this.proofs.set(index, isProved);
    return isProved;
  }

  /** Makes every fix that is proved safe. */
  fixAll(): TextEdit[] {
    return this.shown.editsTo(fix(this.input, { ...this.options, unsafe: false }).output);
  }

  format(): TextEdit[] {
    return this.shown.editsTo(format(this.input));
  }

  completions(position: Position): Completion[] {
    return completionsAt(this.shown.line(position.line), position);
  }

  hover(position: Position): Hover | undefined {
    const { draft, places } = this.parse();
    return hoverAt(draft.context, places, position);
  }

  private parse() {
    if (!this.parsed) {
      const draft = new Draft(this.input, this.options);
      this.parsed = { draft, places: new Places(draft.context.document, this.shown) };
    }
    return this.parsed;
  }

  private lint(): RuleFinding[] {
    this.findings ??= findingsOf(this.parse().draft.context);
    return this.findings;
  }
}

export type { EditorDocument };

export function openDocument(
  input: string | Uint8Array,
  options: LintOptions = {},
): EditorDocument {
  return new EditorDocument(input, options);
}
