import type { SummaryRow } from '../check/summary.ts';
import { groupBy } from '../common/group-by.ts';
import { listed } from '../common/words.ts';
import type { Preference, Usage } from '../match/usage.ts';

/** What some crawlers are told about one use of the home page. */
export interface StatedUse {
  readonly use: string;
  readonly said: Preference;
  /** Such as "for GPTBot", or nothing if every crawler of the summary is told the same. */
  readonly audience: string;
}

const USES: [keyof Usage, string][] = [
  ['aiTraining', 'AI training'],
  ['aiAnswers', 'AI answers'],
  ['search', 'Search'],
];
const MAX_NAMED = 12;

/**
 * Who is told what, since a crawler with a group of its own reads no preference under `*`.
 * Nothing, if no crawler is told anything.
 */
export function statedUses(rows: readonly SummaryRow[]): StatedUse[] {
  const uses = USES.flatMap(([key, use]) => {
    const saidTo = (row: SummaryRow): Preference => row.usage?.[key] ?? { answer: 'unstated' };
    const lots = [...groupBy(rows, (row) => JSON.stringify(saidTo(row))).values()];
    lots.sort((a, b) => Number(b.some(isEveryoneElse)) - Number(a.some(isEveryoneElse)));
    return lots.flatMap((lot) => {
      const audience = lots.length === 1 ? '' : audienceOf(lot, rows);
      return lot.slice(0, 1).map((row) => ({ use, said: saidTo(row), audience }));
    });
  });
  return uses.every(({ said }) => said.answer === 'unstated') ? [] : uses;
}

const isEveryoneElse = ({ agent }: SummaryRow) => agent === '*';

const namesOf = (rows: readonly SummaryRow[]) =>
  listed(
    rows.map(({ agent }) => agent),
    MAX_NAMED,
  );

function audienceOf(lot: readonly SummaryRow[], all: readonly SummaryRow[]): string {
  if (lot.some(isEveryoneElse)) {
    const members = new Set(lot);
    return `for all but ${namesOf(all.filter((row) => !members.has(row)))}`;
  }
  const isMoot = lot.every(({ access }) => access === 'shut-out');
  return `for ${namesOf(lot)}${isMoot ? ' (shut out anyway)' : ''}`;
}
