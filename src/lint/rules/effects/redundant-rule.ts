import { coveredAmong } from '../../../analysis/covered-rules.ts';
import { lineRemoval } from '../../edits.ts';
import { assetBlockers } from '../../facts/assets.ts';
import { groupsIn, isPlain } from '../../facts/group-lines.ts';
import { canGiveWay } from '../../facts/stand-ins.ts';
import type { LintRule } from '../../rule.ts';

// Every dialect spells these alike, so what covers a rule in one covers it in all.
const SAME_IN_ALL_DIALECTS = /^[/*][\w/*.~?&=+,;:@!()[\]-]*\$?$/;

// Not `deadRules`, which answers for one crawler in one dialect. A line may go only if it is idle for
// all its readers in all dialects, and asking that of each takes longer than all the rest of lint.
export const redundantRule: LintRule = {
  name: 'redundant-rule',
  summary: 'A broader rule in the same group already does the same.',
  why: 'Removing the rule is proved to change no verdict, in any dialect. It is removed only if the broader rule names a folder or parameter that holds it. Otherwise the broader rule may be the mistake, as `/*price` is beside `/*?price=`, `/cart` beside `/cart/`, or a leftover `/` beside anything, and there is no fix.',
  example: 'User-agent: *\nDisallow: /admin/\nDisallow: /admin/users/\n',
  *check(context) {
    for (const group of groupsIn(context)) {
      if (group.rules.length < 2) continue;
      const usable = group.rules.filter(
        (rule) => SAME_IN_ALL_DIALECTS.test(rule.value.text) && isPlain(rule, context),
      );
      for (const kind of ['disallow', 'allow']) {
        const lines = usable.filter((line) => line.kind === kind);
        for (const [rule, cover] of coveredAmong(
          lines,
          ({ value }) => value.text,
          context.budget,
        )) {
          const { text } = cover.value;
          // For Google, an Allow for an index page also opens its folder.
          if (kind === 'allow' && rule.value.text.includes('/index.htm')) continue;
          if (text === rule.value.text) continue;
          if (!canGiveWay(context, group, rule, { value: text, line: cover.number })) continue;
          const isMeant = encloses(text, rule.value.text) && !assetBlockers(context).has(cover);
          yield {
            severity: 'info',
            line: rule.number,
            code: 'redundant-rule',
            values: { text, line: cover.number, isMeant },
            fix: isMeant ? lineRemoval(rule) : undefined,
          };
        }
      }
    }
  },
};

/** Whether the broad value spells the same rule, or names a folder or parameter that holds the narrow one. */
function encloses(broad: string, narrow: string): boolean {
  const [outer = '', inner = ''] = [broad, narrow].map((value) =>
    value.replace(/\*+/g, '*').replace(/^\*/, '/*').replace(/\*$/, ''),
  );
  return outer === inner || (inner.startsWith(outer) && /\w[/?=]$/.test(outer));
}
