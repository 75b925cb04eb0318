import { joinedPathsIn } from '../../../analysis/joined-paths.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { rulesLike } from '../../facts/group-lines.ts';
import type { LintRule } from '../../rule.ts';
import { escaped, judgeMiss } from './miss.ts';

export const spaceInPath: LintRule = {
  name: 'space-in-path',
  summary: 'A pattern holds a space, or a remark without `#`.',
  why: 'A URL has `%20` for a space, and Google and Bing compare the rule as written, so it matches nothing. It is an error unless another rule covers the page. Write `%20`, put `#` before a remark, and give each path its own line.',
  example: 'User-agent: *\nDisallow: /annual reports/\n',
  *check(context) {
    for (const [rule, group] of rulesLike(context, /^[/*][^ \t]*[ \t]/)) {
      const { text } = rule.value;
      const gap = text.search(/[ \t]/);
      const [first, rest] = [text.slice(0, gap), text.slice(gap).trimStart()];
      const isList =
        (/^(?:\/[^\s/]|\*)/.test(rest) && !first.endsWith('=')) ||
        (first.endsWith(',') && joinedPathsIn(text) !== undefined);
      const isRemark = /^(?:\/\/|-- |<-|;)/.test(rest) || /^\([^/ ]* [^/]*\)$/.test(rest);
      if (!isList && !isRemark) {
        yield { ...judgeMiss(context, group, rule, escaped(text)), code: 'space-in-path' };
        continue;
      }
      const paths = text.split(/[ \t]+/).map((path) => path.replace(/,$/, ''));
      const nextRule = `${context.document.lineEnd}${rule.key.text}: `;
      const edit = replace(rule.value, isList ? paths.join(nextRule) : `${first} # ${rest}`);
      const isEachAPath = !isList || !/\s[^\s/*]|\s[/*]+(?:\s|$)/.test(text);
      const title = isList ? 'Put each path on a line' : 'Make the remark a comment';
      yield {
        ...judgeMiss(context, group, rule, escaped(first.replace(/,$/, ''))),
        code: isList ? 'second-path' : 'remark-without-hash',
        fix: isEachAPath ? unsafeFix(title, [edit]) : undefined,
      };
    }
  },
};
