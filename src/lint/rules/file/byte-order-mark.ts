import { replace, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { aboutFile } from './whole-file.ts';

export const byteOrderMark: LintRule = {
  name: 'byte-order-mark',
  summary: 'The file starts with a byte-order mark.',
  why: 'Google skips the mark, but a simple parser may take it for part of the first line and lose that line. Save the file as UTF-8 without one.',
  *check({ document }) {
    const start = document.line(1)?.start;
    if (!start) return;
    yield {
      ...aboutFile,
      severity: 'info',
      span: { start, end: start },
      code: 'byte-order-mark',
      // Safe fixes keep a file's encoding as it is.
      fix: unsafeFix('Remove the mark', [replace({ start: 0, end: start }, '')]),
    };
  },
};
