import { groupBy } from '../../../common/group-by.ts';
import { perFile } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { blocks, type GroupLines, groupsIn } from '../../facts/group-lines.ts';
import { type BudgetedReader, readerOfGroup } from '../../facts/readers.ts';

/** The rules that one crawler reads, where some allow and some block. Only there does precedence matter. */
export interface Contest {
  readonly reader: BudgetedReader;
  readonly groups: readonly GroupLines[];
}

// To Yandex, an empty Disallow is an Allow.
const opens = (rule: KeyLine) => rule.kind === 'allow' || rule.value.text === '';

export const contests = perFile((context): Contest[] => {
  if (!context.ruleLines.some(opens)) return [];
  // By name first, since most groups have no contest and need no reader.
  const byName = groupBy(groupsIn(context), ({ agents }) => {
    const names = agents.map(({ value }) => value.text.toLowerCase());
    return names.includes('*') ? '*' : names.join();
  });
  const found: Contest[] = [];
  for (const groups of byName.values()) {
    const lines = groups.flatMap(({ rules }) => rules);
    const reader =
      groups[0] && lines.some(opens) && lines.some(blocks) && readerOfGroup(context, groups[0]);
    if (reader) found.push({ reader, groups });
  }
  return found;
});
