import { utf8Encoder } from '../syntax/text.ts';
import type { DocumentLine, Span } from './document.ts';
import type { Edit, Fix } from './rule.ts';

export const replace = ({ start, end }: Span, text: Edit['text']): Edit => ({ start, end, text });

export const insertAt = (offset: number, text: Edit['text']): Edit => ({
  start: offset,
  end: offset,
  text,
});

/** A comment on the line stays. */
export function removeLine({ start, next, comment }: DocumentLine): Edit {
  return { start, end: comment?.start ?? next, text: '' };
}

export const safeFix = (title: string, edits: readonly Edit[]): Fix => ({
  title,
  isSafe: true,
  edits,
});

export const unsafeFix = (title: string, edits: readonly Edit[]): Fix => ({
  title,
  isSafe: false,
  edits,
});

export const lineRemoval = (line: DocumentLine): Fix =>
  safeFix('Remove the line', [removeLine(line)]);

/** The edits must not overlap. All other bytes are kept. */
export function applyEdits(bytes: Uint8Array, edits: readonly Edit[]): Uint8Array {
  const pieces: Uint8Array[] = [];
  let copied = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(
      bytes.subarray(copied, start),
      typeof text === 'string' ? utf8Encoder.encode(text) : text,
    );
    copied = end;
  }
  pieces.push(bytes.subarray(copied));
  const result = new Uint8Array(pieces.reduce((size, { length }) => size + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    result.set(piece, offset);
    offset += piece.length;
  }
  return result;
}
