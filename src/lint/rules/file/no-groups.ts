import type { DocumentLine } from '../../document.ts';
import type { LintRule } from '../../rule.ts';
import { isKnownKey } from '../lines/known-keys.ts';
import { aboutFile } from './whole-file.ts';

export const noGroups: LintRule = {
  name: 'no-groups',
  summary: 'The file is empty, or has no group.',
  why: 'A file without a `User-agent` line is valid, and lets every crawler crawl everything.',
  example: '# Nothing here yet\n',
  *check({ document: { lines }, robots }) {
    const isEmpty = lines.every(({ kind }) => kind === 'blank');
    const saysNothing = (line: DocumentLine) =>
      line.kind === 'blank' || (line.kind === 'record' && isKnownKey(line.key.text));
    if (robots.truncated || !lines.every(saysNothing)) return;
    yield { ...aboutFile, severity: 'info', code: 'no-groups', values: { isEmpty } };
  },
};
