import { replace, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { contentOf, keyOf, matchesIn, oddLines } from './byte-text.ts';
import { properKey } from './known-keys.ts';
import { judged } from './slips.ts';

export const nulCharacter: LintRule = {
  name: 'nul-character',
  summary: 'A line has a NUL byte in it.',
  why: 'Google reads a line only up to its first NUL, so a rule is cut short or lost; other crawlers keep the byte, and the rule matches nothing. It is an error if that changes what is blocked.',
  check: judged(function* (context) {
    const { document } = context;
    for (const line of oddLines(context)) {
      const runs = matchesIn(document, contentOf(line), /\0+/g);
      if (runs.length === 0 || !properKey(keyOf(document, line).replaceAll('\0', '').trim()))
        continue;
      const edits = runs.map((run) => replace(run, ''));
      const fix = unsafeFix('Remove the NUL bytes', edits);
      yield { line: line.number, span: runs[0], code: 'nul-character', fix };
    }
  }),
};
