// CodeMirror's commands import its parser framework, which weighs on the first load although the
// editor has no grammar. vite.config.js gives them this file instead: what `@codemirror/language`
// and `@lezer/common` answer for plain text. The test beside it compares the two.
import { countColumn, type EditorState, Facet } from '@codemirror/state';

const INDENT = '  ';
const BRACKETS = '()[]{}';
const FARTHEST_BRACKET = 10_000;

export const NodeProp = {};

const emptyNode = {
  from: 0,
  to: 0,
  type: { prop: () => undefined },
  childBefore: () => null,
  childAfter: () => null,
};
const emptyTree = { resolveInner: () => emptyNode, resolveStack: () => ({ node: emptyNode }) };
export const syntaxTree = () => emptyTree;

export const indentUnit = Facet.define<string, string>({ combine: () => INDENT });
export const getIndentUnit = () => INDENT.length;
export const indentString = (_: EditorState, columns: number) => ' '.repeat(columns);
/** `null` keeps a line's own indentation. */
export const getIndentation = (_: IndentContext, offset: number) => (offset === 0 ? 0 : null);

export class IndentContext {
  private readonly state: EditorState;

  constructor(state: EditorState) {
    this.state = state;
  }

  lineIndent(offset: number): number {
    const { text } = this.state.doc.lineAt(offset);
    return countColumn(text, this.state.tabSize, text.search(/\S|$/));
  }
}

/** Finds the partner of the bracket that opens after `offset`, or that closes before it. */
export function matchBrackets({ doc }: EditorState, offset: number, direction: 1 | -1) {
  const spanAt = (from: number) => ({ from, to: from + 1 });
  const first = direction > 0 ? offset : offset - 1;
  let depth = 0;
  for (let at = first; at >= 0 && at < doc.length; at += direction) {
    if (Math.abs(at - first) > FARTHEST_BRACKET) return null;
    const bracket = BRACKETS.indexOf(doc.sliceString(at, at + 1));
    if (bracket >= 0) depth += bracket % 2 === 0 ? direction : -direction;
    if (depth <= 0) return at === first ? null : { start: spanAt(first), end: spanAt(at) };
  }
  return depth > 0 ? { start: spanAt(first) } : null;
}
