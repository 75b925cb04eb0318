import { Budget } from '../../analysis/budget.ts';
import { type PlacedValue, standInProof } from '../../analysis/stand-ins.ts';
import { memoized } from '../../common/memoized.ts';
import { sourceOf } from '../../match/internal.ts';
import { type LintContext, perFile } from '../context.ts';
import type { KeyLine } from '../document.ts';
import { type GroupLines, groupsIn, isPlain } from './group-lines.ts';

// Apart from the shared budget, so that tidying cannot starve the search for errors.
const tidyingBudget = perFile(() => new Budget(2_000_000));

/** The groups that some dialect may merge with another. */
const mergeable = perFile((context) => {
  const groups = groupsIn(context);
  if (context.agentLines.some((line) => !isPlain(line, context) || line.value.text.includes(','))) {
    return new Set(groups);
  }
  const merged = new Set<GroupLines>();
  const firstWith = new Map<string, GroupLines>();
  for (const group of groups) {
    for (const { value } of group.agents) {
      const name = /^[a-z_-]*/.exec(value.text.toLowerCase())?.[0] ?? '';
      const first = firstWith.get(name) ?? group;
      firstWith.set(name, first);
      if (first !== group) merged.add(first).add(group);
    }
  }
  return merged;
});

/** The proofs within one group or, without one, within all the mergeable groups together. */
const proofs = perFile((context) =>
  memoized((scope: GroupLines | undefined) =>
    memoized((kind: KeyLine['kind']) => {
      const rivals = (scope?.rules ?? [...mergeable(context)].flatMap(({ rules }) => rules))
        // To Yandex, an empty Disallow is an Allow.
        .filter((line) => line.kind !== kind || line.value.text === '')
        .map(({ number }) => number);
      const source = sourceOf(context.robots);
      return standInProof(source.fromUtf16 ?? source, kind === 'allow', rivals);
    }),
  ),
);

/** Whether a rule can give way to a stand-in that has its verdict and matches all its URLs. */
export function canGiveWay(
  context: LintContext,
  group: GroupLines,
  { kind, value, number }: KeyLine,
  standIn: PlacedValue,
): boolean {
  const prove = proofs(context)(mergeable(context).has(group) ? undefined : group)(kind);
  return prove({ value: value.text, line: number }, standIn, tidyingBudget(context));
}
