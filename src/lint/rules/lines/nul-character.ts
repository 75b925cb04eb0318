import { replace } from '../../edits.ts';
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
    const slips = oddLines(context).flatMap((line): Slip[] => {
      const runs = matchesIn(document, contentOf(line), /\0+/g);
      const key = document.textOf(contentOf(line)).split(':', 1)[0] ?? '';
      if (runs.length === 0 || !properKey(key.replaceAll('\0', '').trim())) return [];
      return [
        {
          line: line.number,
          span: runs[0],
          message: 'This line has a NUL byte, and Google ignores all that follows it on the line.',
          fix: {
            title: 'Remove the NUL bytes',
            isSafe: false,
            edits: runs.map((run) => replace(run, '')),
          },
        },
      ];
    });
    return judgeSlips(context, slips);
  },
};
