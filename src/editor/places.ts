import type { Document, Span } from '../lint/document.ts';
import type { Edit } from '../lint/rule.ts';
import { textOf } from '../syntax/text.ts';
import type { ShownText } from './shown-text.ts';
import type { Range, TextEdit } from './types.ts';

/** Turns the linter's byte offsets into an editor's lines and characters. */
export class Places {
  private readonly document: Document;
  private readonly shown: ShownText;
  /** The last place asked for, so that many edits to one long line decode it only once. */
  private last = { byte: 0, offset: 0 };

  constructor(document: Document, shown: ShownText) {
    this.document = document;
    this.shown = shown;
  }

  rangeOf({ start, end }: Span): Range {
    const { shown } = this;
    return {
      start: shown.positionAt(this.offsetOf(start)),
      end: shown.positionAt(this.offsetOf(end)),
    };
  }

  /** Leaves out what changes nothing in the text, such as removing the byte-order mark. */
  textEditsOf(edits: readonly Edit[]): TextEdit[] {
    return edits
      .toSorted((a, b) => a.start - b.start || a.end - b.end)
      .flatMap(({ start, end, text }) => {
        const [from, to] = [this.offsetOf(start), this.offsetOf(end)];
        const newText = typeof text === 'string' ? text : textOf(text, 0, text.length);
        return from === to && newText === '' ? [] : [this.shown.edit(from, to, newText)];
      });
  }

  private offsetOf(byte: number): number {
    const { document, last } = this;
    const line = this.lineAt(byte);
    const start = document.lines[line]?.start ?? 0;
    if (byte <= start) return this.shown.offsetOfLine(line);
    const isOnTheWay = last.byte > start && last.byte <= byte;
    const from = isOnTheWay ? last : { byte: start, offset: this.shown.offsetOfLine(line) };
    const offset = from.offset + document.textOf({ start: from.byte, end: byte }).length;
    this.last = { byte, offset };
    return offset;
  }

  private lineAt(byte: number): number {
    const { lines } = this.document;
    let [low, high] = [0, lines.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lines[middle]?.start ?? 0) <= byte) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
