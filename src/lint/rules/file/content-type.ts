import type { LintRule } from '../../rule.ts';
import { aboutFile } from './whole-file.ts';

export const contentType: LintRule = {
  name: 'content-type',
  summary: 'The file is not served as `text/plain`.',
  why: 'RFC 9309 asks for `text/plain`. Google reads the file whatever its type, but a stricter crawler may ignore it.',
  *check({ options: { response }, document }) {
    if (!response || document.lines.length === 0) return;
    const type = response.contentType?.split(';', 1)[0]?.trim().toLowerCase();
    if (type === 'text/plain') return;
    yield { ...aboutFile, severity: 'warning', code: 'content-type', values: { type } };
  },
};
