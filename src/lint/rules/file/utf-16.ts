import { parse } from '../../../match/robots.ts';
import { insertAt, unsafeFix } from '../../edits.ts';
import { ENGINES, lostBlock } from '../../facts/witness.ts';
import type { LintRule } from '../../rule.ts';
import { aboutFile } from './whole-file.ts';

export const utf16: LintRule = {
  name: 'utf-16',
  summary: 'The file is saved as UTF-16.',
  why: 'Google reads only UTF-8, so it finds no rules in a UTF-16 file. Notepad calls this encoding “Unicode”, and Windows PowerShell writes it by default. It is an error if a rule would block something. Save the file as UTF-8.',
  *check({ document, robots }) {
    if (!document.isUtf16) return;
    const witness = lostBlock(document.lines, {
      actual: robots,
      meant: parse(document.bytes),
      crawlers: ENGINES,
    });
    yield {
      ...aboutFile,
      severity: witness ? 'error' : 'warning',
      code: 'utf-16',
      values: { verdict: witness },
      // The document is UTF-8 already, so writing it out is the whole fix.
      fix: unsafeFix('Save as UTF-8', [insertAt(0, '')]),
    };
  },
};
