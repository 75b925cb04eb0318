import { diffParsed } from '../../analysis/diff.ts';
import { groupBy } from '../../common/group-by.ts';
import { counted } from '../../common/words.ts';
import { GENERATED_MARK } from '../../generate/header.ts';
import { type FixOptions, fix } from '../../lint/fix.ts';
import { parse } from '../../match/robots.ts';
import { printable } from '../../report/safe-text.ts';
import { differenceText } from '../generate/difference.ts';
import { nameOfInput, STANDARD_INPUT } from '../input.ts';
import { warn } from '../messages.ts';
import { refuseToRewriteOtherFile } from '../robots-sources.ts';
import { urlOfSource } from '../source.ts';
import { readForRewriting, rewriteInput } from '../write-file.ts';

/** Fixes a file in place, and gives an account of what changed. */
export async function fixFile(path: string, options: FixOptions): Promise<string> {
  if (path === STANDARD_INPUT || urlOfSource(path)) {
    const name = nameOfInput(path);
    throw new Error(`Cannot fix ${name}: --fix rewrites files. Save it as one first.`);
  }
  refuseToRewriteOtherFile(path);
  const input = await readForRewriting(path);
  const { output, applied } = fix(input, options);
  if (applied.length === 0) return '';
  if (new TextDecoder().decode(input).startsWith(GENERATED_MARK)) {
    warn(`Left ${path} alone: robotskit generated it. Make the fixes in its config.`);
    return '';
  }
  await rewriteInput(path, output);

  const rules = [...groupBy(applied, ({ rule }) => rule)].map(([rule, { length }]) =>
    length > 1 ? `${rule} ×${length}` : rule,
  );
  const headline = `Made ${counted(applied.length, 'fix', 'fixes')} in ${printable(path)}: ${rules.join(', ')}.\n`;
  if (applied.every(({ isSafe }) => isSafe)) {
    return `${headline}Proved: nothing changes for any crawler.\n\n`;
  }
  const [before, after] = [parse(input, options), parse(output, options)];
  return `${headline}${differenceText(diffParsed(before, after).diff, before, after)}\n`;
}
