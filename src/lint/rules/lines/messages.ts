import { counted } from '../../../common/words.ts';
import { asAResult, type MaybeShown, quoted } from '../../phrases.ts';

type KeySlip = { key: string } & MaybeShown;
type MistypedKey = KeySlip & { meant: string; isReadByGoogle: boolean; orphans: number[] };

/** `codePoint` is four or more hex digits. */
const unseen = (codePoint: string) =>
  `${codePoint === '00A0' ? 'a no-break space' : 'an invisible character'} (U+${codePoint})`;

function lostGroup([first, ...rest]: readonly number[]): string {
  if (first === undefined) return '';
  return rest.length === 0
    ? ` The rule on line ${first} loses its group.`
    : ` The rules on lines ${first} to ${rest.at(-1)} lose their group.`;
}

export const lineMessages = {
  'nul-character': ({ verdict }: MaybeShown) =>
    `This line has a NUL byte, and Google ignores all that follows it on the line.${asAResult(verdict)}`,
  'invisible-character': ({ codePoint, verdict }: { codePoint: string } & MaybeShown) =>
    `This line has ${unseen(codePoint)}, which crawlers read as part of the text.${asAResult(verdict)}`,
  'looks-blank': ({ codePoint, verdict }: { codePoint: string } & MaybeShown) =>
    `This line looks blank, but has ${unseen(codePoint)}.${asAResult(verdict)}`,
  'typographic-character': ({ meant, verdict }: { meant: string } & MaybeShown) =>
    `This line has typographic punctuation, which crawlers do not understand. Write ${quoted(meant)}.${asAResult(verdict)}`,
  'joined-lines': ({ key, nextKey, verdict }: KeySlip & { nextKey: string }) =>
    `${quoted(nextKey)} is not at the start of a line, so crawlers take it for part of the value of ${quoted(key)}.${asAResult(verdict)}`,
  'missing-colon': ({ key, verdict }: KeySlip) =>
    `${quoted(key)} has no colon after it, so some crawlers ignore the line.${asAResult(verdict)}`,
  'misspelt-key': ({ key, meant, verdict }: KeySlip & { meant: string }) =>
    `Google reads ${quoted(key)} as ${quoted(meant)}, but stricter crawlers ignore the line.${asAResult(verdict)}`,
  'mistyped-key': ({ key, meant, isReadByGoogle, orphans, verdict }: MistypedKey) =>
    `${quoted(key)} looks like a slip for ${quoted(meant)}, and ${isReadByGoogle ? 'all but Google' : 'crawlers'} ignore the line.${lostGroup(orphans)}${asAResult(verdict)}`,
  'key-prefix': ({ key, readAs, verdict }: KeySlip & { readAs: string }) =>
    `Google looks only at the start of a key, so it reads ${quoted(key)} as ${quoted(readAs)}. Other crawlers ignore the line.${asAResult(verdict)}`,
  'hash-in-path': ({
    key,
    value,
    comment,
    verdict,
  }: KeySlip & { value: string; comment: string }) =>
    `\`#\` starts a comment, so this rule is just ${quoted(`${key}: ${value}`)} and covers more than ${quoted(value + comment)}.${asAResult(verdict)}`,
  'too-long-for-google': () => 'Google reads only the first 16,663 bytes of this line.',
  'too-long-for-yandex': ({ length, limit }: { length: number; limit: number }) =>
    `This rule has ${length} characters, and Yandex accepts ${limit}.`,
  'junk-line': ({ text }: { text: string }) =>
    `${quoted(text)} is not a directive, so crawlers skip it. Remove it, or start it with \`#\`.`,
  'junk-lines': ({ from, to }: { from: number; to: number }) =>
    `Lines ${from} to ${to} are not directives, so crawlers skip them. Remove them, or start each with \`#\`.`,
  'path-without-key': ({ text }: { text: string }) =>
    `${quoted(text)} is not a directive, so crawlers skip it. A path needs \`Disallow:\` or \`Allow:\` before it, on the same line.`,
  'sitemap-without-key': () => 'This address has no `Sitemap:` before it, so crawlers skip it.',
  noindex: ({ moreLines }: { moreLines: number }) =>
    `Google does not read \`Noindex\` in robots.txt${moreLines > 0 ? `, here or on ${counted(moreLines, 'more line')}` : ''}. Use a \`noindex\` meta tag or an \`X-Robots-Tag\` header.`,
  'unknown-key': ({ key }: { key: string }) =>
    `The main crawlers do not know ${quoted(key)}, and skip lines that have it.`,
};
