import { windows1252toString } from '@exodus/bytes/single-byte.js';
import type { Document, DocumentLine } from '../lint/document.ts';
import { GENERATED_MARK } from './header.ts';

const isUtf8 = (bytes: Uint8Array): boolean =>
  new TextEncoder().encode(new TextDecoder().decode(bytes)).join() === bytes.join();

/** Holds a file's comments until the line that they are about, and records what happens to them. */
export class PendingComments {
  private readonly document: Document;
  private pending: { line: number; text: string }[] = [];
  /** The lines of the comments that moved, and of those that were not UTF-8. */
  readonly moved: number[] = [];
  readonly notUtf8: number[] = [];

  constructor(document: Document) {
    this.document = document;
  }

  /** Takes the line's comment, if it has one. */
  read({ comment, number }: DocumentLine): void {
    if (!comment) return;
    let text = this.document.textOf(comment);
    if (text.startsWith(GENERATED_MARK)) return;
    const bytes = this.document.bytes.subarray(comment.start, comment.end);
    if (text.includes('\ufffd') && !isUtf8(bytes)) {
      text = windows1252toString(bytes);
      this.notUtf8.push(number);
    }
    this.pending.push({
      line: number,
      text: text
        .slice(1)
        .replace(/\p{Cc}/gu, ' ')
        .trim(),
    });
  }

  /** The comments since the last call, for a place in the output that is next to the same line. */
  take(): string[] {
    return this.pending.splice(0).map(({ text }) => text);
  }

  /** The same, for a place that is not. */
  takeMoved(): string[] {
    for (const { line } of this.pending) this.moved.push(line);
    return this.take();
  }
}
