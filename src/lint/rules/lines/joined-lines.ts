import { SPACE, TAB } from '../../../syntax/ascii.ts';
import type { Document, Span } from '../../document.ts';
import { replace, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { matchesIn } from './byte-text.ts';
import { properKey } from './known-keys.ts';
import { judged } from './slips.ts';

const KEY = '(?:user-agent|disallow|allow|sitemap|crawl-delay):';
// A path can hold such a word too, so it must have a gap before it, or look like a key by what follows.
const FURTHER_KEY = new RegExp(
  String.raw`(?<=^|[\t ]|^\*|\\n)${KEY}|${KEY}(?=[\t ]|https?:)`,
  'gi',
);

export const joinedLines: LintRule = {
  name: 'joined-lines',
  summary: 'Several directives are on one line.',
  why: 'Crawlers read one directive a line, and take the others for part of its value. It is an error if that changes what is blocked. Start a new line for each.',
  example: 'User-agent: * Disallow: /admin/\n',
  check: judged(function* (context) {
    const { document } = context;
    for (const line of document.lines) {
      if (!('key' in line) || !line.value.text.includes(':') || !properKey(line.key.text)) continue;
      const keys = matchesIn(document, line.value, FURTHER_KEY);
      const [first] = keys;
      if (!first) continue;
      // In `Disallow: Disallow: /a` the first key is just left over.
      const isDoubled = first.start === line.value.start;
      const breaks = keys
        .slice(isDoubled ? 1 : 0)
        .map(({ start }) => replace(gapBefore(document, start), document.lineEnd));
      const edits = isDoubled
        ? [replace({ start: line.key.start, end: first.start }, ''), ...breaks]
        : breaks;
      yield {
        line: line.number,
        span: first,
        addedLines: breaks.length,
        code: 'joined-lines',
        values: { key: line.key.text, nextKey: first.text },
        fix: unsafeFix('Put each directive on its own line', edits),
      };
    }
  }),
};

/** The blanks before an offset, or a `\n` that a program failed to turn into a line end. */
function gapBefore(document: Document, end: number): Span {
  if (document.textOf({ start: end - 2, end }) === '\\n') return { start: end - 2, end };
  let start = end;
  while (document.bytes[start - 1] === SPACE || document.bytes[start - 1] === TAB) start--;
  return { start, end };
}
