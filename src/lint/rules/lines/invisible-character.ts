import type { Document, DocumentLine } from '../../document.ts';
import { replace, safeFix, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { contentOf, keyOf, matchesIn, oddLines, UTF8_CHARACTER } from './byte-text.ts';
import { properKey } from './known-keys.ts';
import { judged, type Slip } from './slips.ts';

// The whole of each UTF-8 character, so that its last byte is never taken for Latin-1's no-break space.
const ODD_CHARACTER = new RegExp(`${UTF8_CHARACTER.source}|[^\\t -~]`, 'g');
const INVISIBLE = /^[\p{Cc}\p{Cf}\p{Z}]$/u;
// Persian words and emoji are spelt with joiners.
const JOINER = /^[\u200c\u200d]$/;

export const invisibleCharacter: LintRule = {
  name: 'invisible-character',
  summary: 'A line has a no-break space or an invisible character.',
  why: 'These come along when text is pasted from a web page or a word processor. Crawlers take them for part of the key or the path, so the line is ignored or matches nothing. It is an error if that changes what is blocked.',
  example: 'User-agent: *\nDisallow: /admin/\n',
  check: judged((context) =>
    oddLines(context).flatMap((line) => slipIn(context.document, line) ?? []),
  ),
};

function slipIn(document: Document, line: DocumentLine): Slip | undefined {
  const content = contentOf(line);
  const found = matchesIn(document, content, ODD_CHARACTER)
    .map((span) => ({ ...span, text: span.text === '\xa0' ? span.text : document.textOf(span) }))
    .filter(
      ({ text, start }) =>
        INVISIBLE.test(text) && !(JOINER.test(text) && (document.bytes[start - 1] ?? 0) > 0x7f),
    );
  const [first] = found;
  if (!first || isStrayText(document, line)) return undefined;
  const codePoint = (first.text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const edits = found.map((span) => replace(span, /\p{Zs}/u.test(span.text) ? ' ' : ''));
  const slip = { line: line.number, span: first, values: { codePoint } };
  if (line.kind === 'blank') {
    const removals = found.map((span) => replace(span, ''));
    return { ...slip, otherwise: 'info', code: 'looks-blank', fix: safeFix('Remove it', removals) };
  }
  // In mid-path it may really be in the URL, so there is no telling what was meant.
  const isInPath =
    'value' in line &&
    line.kind !== 'record' &&
    first.start > line.value.start &&
    found.every(({ end }) => end < line.value.end);
  const fix = isInPath ? undefined : unsafeFix('Retype the line plainly', edits);
  return { ...slip, code: 'invisible-character', fix };
}

/** A line that would be no directive even without them. */
function isStrayText(document: Document, line: DocumentLine): boolean {
  if (line.kind !== 'junk' && line.kind !== 'record') return false;
  return !properKey(keyOf(document, line).replace(/[\p{Cc}\p{Cf}\p{Z}\ufffd]/gu, ''));
}
