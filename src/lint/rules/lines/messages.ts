import { counted } from '../../../common/words.ts';
import { quoted, withResult } from '../../phrases.ts';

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
  'nul-character': withResult(
    () => 'This line has a NUL byte, and Google ignores all that follows it on the line.',
  ),
  'invisible-character': withResult(
    ({ codePoint }: { codePoint: string }) =>
      `This line has ${unseen(codePoint)}, which crawlers read as part of the text.`,
  ),
  'looks-blank': withResult(
    ({ codePoint }: { codePoint: string }) =>
      `This line looks blank, but has ${unseen(codePoint)}.`,
  ),
  'typographic-character': withResult(
    ({ meant }: { meant: string }) =>
      `This line has typographic punctuation, which crawlers do not understand. Write ${quoted(meant)}.`,
  ),
  'joined-lines': withResult(
    ({ key, nextKey }: { key: string; nextKey: string }) =>
      `${quoted(nextKey)} is not at the start of a line, so crawlers take it for part of the value of ${quoted(key)}.`,
  ),
  'missing-colon': withResult(
    ({ key }: { key: string }) =>
      `${quoted(key)} has no colon after it, so some crawlers ignore the line.`,
  ),
  'misspelt-key': withResult(
    ({ key, meant }: { key: string; meant: string }) =>
      `Google reads ${quoted(key)} as ${quoted(meant)}, but stricter crawlers ignore the line.`,
  ),
  'mistyped-key': withResult(
    (values: { key: string; meant: string; isReadByGoogle: boolean; orphans: number[] }) =>
      `${quoted(values.key)} looks like a slip for ${quoted(values.meant)}, and ${values.isReadByGoogle ? 'all but Google' : 'crawlers'} ignore the line.${lostGroup(values.orphans)}`,
  ),
  'key-prefix': withResult(
    ({ key, readAs }: { key: string; readAs: string }) =>
      `Google looks only at the start of a key, so it reads ${quoted(key)} as ${quoted(readAs)}. Other crawlers ignore the line.`,
  ),
  'hash-in-path': withResult(
    ({ key, value, comment }: { key: string; value: string; comment: string }) =>
      `\`#\` starts a comment, so this rule is just ${quoted(`${key}: ${value}`)} and covers more than ${quoted(value + comment)}.`,
  ),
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
