import { insertAt } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { judged } from './slips.ts';

export const hashInPath: LintRule = {
  name: 'hash-in-path',
  summary: 'A `#` cuts a path short.',
  why: 'A `#` starts a comment even in mid-path, so the rule covers all that starts with the part before it: `Disallow: /#top` blocks the whole site. Crawlers never request the part of a URL after `#`, so no rule can single it out. It is an error if the shortened rule blocks something. Put a space before a real comment.',
  example: 'User-agent: *\nDisallow: /search#results\n',
  check: judged(function* (context) {
    for (const { comment, key, value, number, kind } of context.ruleLines) {
      if (comment?.start !== value.end || value.text === '') continue;
      const cut = context.document.textOf(comment).trimEnd();
      if (/\s/.test(cut)) continue;
      yield {
        line: number,
        span: comment,
        repair: kind === 'disallow' ? [insertAt(key.start, '#')] : [],
        code: 'hash-in-path',
        values: { key: key.text, value: value.text, comment: cut },
      };
    }
  }),
};
