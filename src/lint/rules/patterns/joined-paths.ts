import { joinedPathsIn } from '../../../analysis/joined-paths.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { rulesLike } from '../../facts/group-lines.ts';
import { atValue, type LintRule } from '../../rule.ts';

export const joinedPaths: LintRule = {
  name: 'joined-paths',
  summary: 'One rule lists several paths.',
  why: 'A comma, a semicolon, a bar and braces have no special meaning. Crawlers read the whole value as one path, so the rule covers none of those in the list. Give each its own line. If a URL really looks like this, switch the rule off for that line.',
  example: 'User-agent: *\nDisallow: /admin/,/cart/\n',
  *check(context) {
    for (const [rule] of rulesLike(context, /^[/*].*[,;|，；、]/)) {
      const paths = joinedPathsIn(rule.value.text);
      if (!paths) continue;
      const lines = paths.join(`${context.document.lineEnd}${rule.key.text}: `);
      // No guess is sure enough to close a site on.
      const isEachAPath = paths.every((path) => /^[/*]\S*$/.test(path) && !/^[/*]+$/.test(path));
      yield {
        severity: 'warning',
        ...atValue(rule),
        code: 'joined-paths',
        values: { paths },
        fix: isEachAPath
          ? unsafeFix('Put each path on a line', [replace(rule.value, lines)])
          : undefined,
      };
    }
  },
};
