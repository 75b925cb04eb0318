import { removeLine, unsafeFix } from '../../edits.ts';
import { findExample } from '../../facts/example-paths.ts';
import { closesSite, coversAll, groupsIn, isForEveryone, isStar } from '../../facts/group-lines.ts';
import { readerOfGroup } from '../../facts/readers.ts';
import type { LintRule } from '../../rule.ts';

export const repeatedStarGroup: LintRule = {
  name: 'repeated-star-group',
  summary: 'There is more than one group for `*`.',
  why: 'Crawlers merge the groups, and Yandex’s validator reports an error. It is an error here when one says `Allow: /` and another `Disallow: /`, as when a CDN adds its own group to a staging file: Allow wins the tie, and the site is open. Keep one group.',
  example: 'User-agent: *\nAllow: /\n\nUser-agent: *\nDisallow: /\n',
  *check(context) {
    const groups = groupsIn(context).filter(isForEveryone);
    const [first, second] = groups.map(({ agents }) => agents.find(isStar));
    if (!first || !second) return;

    const closed = groups.find(({ rules }) => rules.some(closesSite));
    const closing = closed?.rules.find(closesSite);
    const reader = closed && readerOfGroup(context, closed);
    const openings = groups
      .flatMap((group) => (group === closed ? [] : group.rules))
      .filter((rule) => rule.kind === 'allow' && coversAll(rule));
    const shown = reader && findExample(reader, openings, ({ line }, rule) => line === rule.number);
    if (closing && shown) {
      const { rule: opening, verdict } = shown;
      yield {
        severity: 'error',
        line: opening.number,
        code: 'star-groups-conflict',
        values: { line: closing.number, verdict },
        explains: [closing.number],
        fix: unsafeFix('Remove the Allow', [removeLine(opening)]),
      };
      return;
    }
    yield {
      severity: 'warning',
      line: second.number,
      code: 'repeated-star-group',
      values: { count: groups.length, line: first.number },
    };
  },
};
