import { findWitness, type WitnessSearch } from '../../../analysis/witness.ts';
import { parse } from '../../../match/robots.ts';
import { foreignKindOf } from '../../../syntax/file-kind.ts';
import { textOf, utf8Encoder } from '../../../syntax/text.ts';
import { type LintContext, perFile } from '../../context.ts';
import type { DocumentLine, KeyLine } from '../../document.ts';
import { triesFor } from '../../facts/witness.ts';
import { hasColon, properKey } from '../lines/known-keys.ts';
import type { ForeignContent } from './messages.ts';

const SNIFFED_BYTES = 512;

/** Where a finding goes that is about no line in particular. */
export const aboutFile = { line: 1, standsAlone: true } as const;

/** A path that one of these Disallow lines was meant to block, but that is open. */
function lostBlock(lines: readonly DocumentLine[], search: WitnessSearch) {
  const disallows = lines.filter((line): line is KeyLine => line.kind === 'disallow');
  for (const { value } of disallows.slice(0, triesFor(lines))) {
    const witness = findWitness(value.text, search);
    if (witness?.isAllowed) return witness;
  }
  return undefined;
}

/** A path that the file would block for one of these crawlers, if they read it. */
export const blockIfRead = ({ ruleLines, robots }: LintContext, crawlers: readonly string[]) =>
  lostBlock(ruleLines, { actual: parse(''), meant: robots, crawlers });

/** A path that the file would block for one of these crawlers, if its size or encoding let them read it. */
export const blockIfReadable = ({ document, robots }: LintContext, crawlers: readonly string[]) =>
  lostBlock(document.lines, { actual: robots, meant: parse(document.bytes), crawlers });

/** What the file is, if not a robots.txt file. A page with lines that crawlers do obey counts as one. */
export const foreignContentOf = perFile((context): ForeignContent | undefined => {
  const { document } = context;
  const bytes = firstBytesOf(context);
  const kind = foreignKindOf(bytes);
  if (kind) {
    const isPage = kind === 'html' || kind === 'xml';
    return isPage && hasWorkingLines(context) ? undefined : kind;
  }
  if (document.lines.some((line) => 'key' in line && properKey(line.key.text))) return undefined;
  const start = textOf(bytes, 0, bytes.length);
  if (/^\s*\{\s*"/.test(start)) return 'json';
  if (/<(?:!doctype )?html/i.test(start)) return 'html';
  return /[^\P{Cc}\s]/u.test(start) ? 'binary' : undefined;
});

/** Taken from the input, since the document is empty if the size limit cuts the file's first line. */
function firstBytesOf({ input, document }: LintContext): Uint8Array {
  const file = document.isUtf16 ? document.bytes : input;
  return typeof file === 'string'
    ? utf8Encoder.encode(file.slice(0, SNIFFED_BYTES))
    : file.subarray(0, SNIFFED_BYTES);
}

function hasWorkingLines({ document, ruleLines, recordLines }: LintContext): boolean {
  const isClean = (line: KeyLine) => hasColon(document, line) && !line.value.text.includes('<');
  return (
    ruleLines.some((line) => isClean(line) && /^(?:[/*]|$)/.test(line.value.text)) ||
    recordLines.some(
      (line) =>
        properKey(line.key.text) === 'Sitemap' && isClean(line) && /^http/.test(line.value.text),
    )
  );
}
