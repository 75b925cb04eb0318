import { insertAt, unsafeFix } from '../../edits.ts';
import { ENGINES } from '../../facts/witness.ts';
import type { LintRule } from '../../rule.ts';
import { aboutFile, blockIfReadable } from './whole-file.ts';

export const utf16: LintRule = {
  name: 'utf-16',
  summary: 'The file is saved as UTF-16.',
  why: 'Google reads only UTF-8, so it finds no rules in a UTF-16 file. Notepad calls this encoding “Unicode”, and Windows PowerShell writes it by default. It is an error if a rule would block something. Save the file as UTF-8.',
  *check(context) {
    if (!context.document.isUtf16) return;
    const verdict = blockIfReadable(context, ENGINES);
    yield {
      ...aboutFile,
      severity: verdict ? 'error' : 'warning',
      code: 'utf-16',
      values: { verdict },
      // The document is UTF-8 already, so writing it out is the whole fix.
      fix: unsafeFix('Save as UTF-8', [insertAt(0, '')]),
    };
  },
};
