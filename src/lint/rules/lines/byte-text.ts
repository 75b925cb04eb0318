import { SPACE, TAB } from '../../../syntax/ascii.ts';
import { perFile } from '../../context.ts';
import type { Document, DocumentLine, Span, Word } from '../../document.ts';

/** One character for each byte, so that an index in the text is an offset in the span. */
export function byteText({ bytes }: Document, { start, end }: Span): string {
  let text = '';
  for (let at = start; at < end; at++) text += String.fromCharCode(bytes[at] ?? 0);
  return text;
}

/** In such a text, a character of several bytes. */
export const UTF8_CHARACTER =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;

/** A line without its comment. */
export const contentOf = ({ start, end, comment }: DocumentLine): Span => ({
  start,
  end: comment?.start ?? end,
});

/** What stands before the first colon, whether or not crawlers take it for a key. */
export const keyOf = (document: Document, line: DocumentLine): string =>
  document.textOf(contentOf(line)).split(':', 1)[0] ?? '';

/** Where a global pattern of bytes matches. */
export function matchesIn(document: Document, span: Span, pattern: RegExp): Word[] {
  return Array.from(byteText(document, span).matchAll(pattern), ({ 0: text, index }) => {
    const start = span.start + index;
    return { start, end: start + text.length, text };
  });
}

/** The lines that have anything but tabs and printable ASCII. Most files have none. */
export const oddLines = perFile(({ document: { bytes, lines } }) =>
  lines.filter(({ start, end }) => {
    for (let at = start; at < end; at++) {
      const byte = bytes[at] ?? 0;
      if (byte > 0x7e || (byte < SPACE && byte !== TAB)) return true;
    }
    return false;
  }),
);
