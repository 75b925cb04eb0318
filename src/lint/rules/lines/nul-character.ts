import { replace, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { contentOf, matchesIn, oddLines } from './byte-text.ts';
import { properKey } from './known-keys.ts';
import { judgeSlips, type Slip } from './slips.ts';

export const nulCharacter: LintRule = {
  name: 'nul-character',
  summary: 'A line has a NUL byte in it.',
  why: 'Google reads a line only up to its first NUL, so a rule is cut short or lost; other crawlers keep the byte, and the rule matches nothing. It is an error if that changes what is blocked.',
  check(context) {
    const { document } = context;
    const slips: Slip[] = [];
    for (const line of oddLines(context)) {
      const runs = matchesIn(document, contentOf(line), /\0+/g);
      const key = document.textOf(contentOf(line)).split(':', 1)[0] ?? '';
      if (runs.length === 0 || !properKey(key.replaceAll('\0', '').trim())) continue;
      const edits = runs.map((run) => replace(run, ''));
      const fix = unsafeFix('Remove the NUL bytes', edits);
      slips.push({ line: line.number, span: runs[0], code: 'nul-character', fix });
    }
    return judgeSlips(context, slips);
  },
};
