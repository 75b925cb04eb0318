import { groupBy } from '../../../common/group-by.ts';
import { perFile } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { blocks, type GroupLines, groupsIn } from '../../facts/group-lines.ts';
import { type BudgetedReader, readerOfGroup } from '../../facts/readers.ts';

/** The rules that one crawler reads, where some allow and some block. Only there does precedence matter. */
export interface MixedRules {
  readonly reader: BudgetedReader;
  readonly groups: readonly GroupLines[];
}

// To Yandex, an empty Disallow is an Allow.
const opens = (rule: KeyLine) => rule.kind === 'allow' || rule.value.text === '';

export const mixedRulesIn = perFile((context): MixedRules[] => {
  if (!context.ruleLines.some(opens)) return [];
  // By name first, since most groups are not mixed and need no reader.
  const byName = groupBy(groupsIn(context), ({ agents }) => {
    const names = agents.map(({ value }) => value.text.toLowerCase());
    return names.includes('*') ? '*' : names.join();
  });
  return [...byName.values()].flatMap((groups) => {
    const lines = groups.flatMap(({ rules }) => rules);
    const reader = lines.some(opens) && lines.some(blocks) && readerOfGroup(context, groups[0]);
    return reader ? [{ reader, groups }] : [];
  });
});
