import { CR } from '../../../syntax/ascii.ts';
import { replace, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { aboutFile } from './whole-file.ts';

export const bareCarriageReturn: LintRule = {
  name: 'bare-carriage-return',
  summary: 'Lines end in a carriage return alone.',
  why: 'RFC 9309 allows it and Google accepts it, but a parser that splits only at line feeds sees one long line.',
  *check({ document: { lines, bytes } }) {
    const bare = lines.filter(({ next }) => bytes[next - 1] === CR);
    if (!bare[0]) return;
    const lineEnd = lines.some(({ end, next }) => next - end === 2) ? '\r\n' : '\n';
    const edits = bare.map(({ next }) => replace({ start: next - 1, end: next }, lineEnd));
    yield {
      ...aboutFile,
      line: bare[0].number,
      severity: 'info',
      code: 'bare-carriage-return',
      // Safe fixes keep line ends as they are.
      fix: unsafeFix('Use ordinary line ends', edits),
    };
  },
};
