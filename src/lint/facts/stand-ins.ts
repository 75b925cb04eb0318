import { Budget } from '../../analysis/budget.ts';
import { type PlacedValue, type StandInProof, standInProof } from '../../analysis/stand-ins.ts';
import { sourceOf } from '../../match/internal.ts';
import type { LintContext } from '../context.ts';
import type { KeyLine } from '../document.ts';
import { type GroupLines, groupsIn, isPlain } from './group-lines.ts';
import { perFile } from './per-file.ts';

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

const proofsByScope = perFile(
  () => new Map<GroupLines | undefined, Record<string, StandInProof>>(),
);

function proofFor(context: LintContext, group: GroupLines, kind: KeyLine['kind']): StandInProof {
  const merged = mergeable(context);
  const scope = merged.has(group) ? undefined : group;
  const byKind = proofsByScope(context).get(scope) ?? {};
  proofsByScope(context).set(scope, byKind);
  if (byKind[kind]) return byKind[kind];
  const rivals = (scope?.rules ?? [...merged].flatMap(({ rules }) => rules))
    // To Yandex, an empty Disallow is an Allow.
    .filter((line) => line.kind !== kind || line.value.text === '')
    .map(({ number }) => number);
  const source = sourceOf(context.robots);
  byKind[kind] = standInProof(source.fromUtf16 ?? source, kind === 'allow', rivals);
  return byKind[kind];
}

/** Whether a rule can give way to a stand-in that has its verdict and matches all its URLs. */
export function canGiveWay(
  context: LintContext,
  group: GroupLines,
  { kind, value, number }: KeyLine,
  standIn: PlacedValue,
): boolean {
  const rule = { value: value.text, line: number };
  return proofFor(context, group, kind)(rule, standIn, tidyingBudget(context));
}
