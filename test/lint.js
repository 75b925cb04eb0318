import { LintContext } from '../src/lint/context.ts';
import { applyEdits } from '../src/lint/edits.ts';
import { findingsOf } from '../src/lint/lint.ts';

/**
 * What one rule reports when all rules run. Each finding gains `marked`, the text that it points at,
 * and `fixed`, the file with its fix applied.
 */
export function findings(rule, file, options = {}) {
  const context = new LintContext(file, options);
  const { document } = context;
  return findingsOf(context)
    .filter((finding) => finding.rule === rule)
    .map((finding) => ({
      ...finding,
      marked: document.textOf(finding.span ?? document.line(finding.line) ?? { start: 0, end: 0 }),
      fixed: finding.fix && Buffer.from(applyEdits(document.bytes, finding.fix.edits)).toString(),
    }));
}
