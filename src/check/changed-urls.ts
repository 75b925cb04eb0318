import type { Reader } from '../analysis/audience.ts';
import { byImportance, type Decision, decisionsOf, keyOfChange } from '../analysis/changes.ts';
import type { CountedDiff } from '../analysis/counted-diff.ts';
import type { ComparedFiles } from '../analysis/diff.ts';
import type { Fate } from '../analysis/fate.ts';
import { lineText } from '../analysis/line-text.ts';
import { UrlTally } from '../analysis/url-tally.ts';
import { tidySum } from '../analysis/url-weights.ts';
import { groupBy } from '../common/group-by.ts';
import { memoized } from '../common/memoized.ts';
import type { DialectName } from '../crawlers/dialects.ts';
import { type CountOptions, type TargetBatches, tallyTargets } from './count-changes.ts';
import { KeptCells } from './kept-cells.ts';

/** The user's URLs whose verdict changes for some crawler. It can be gone through more than once. */
export interface ChangedUrls extends Iterable<ChangedUrl> {
  /** The names of the lists' columns, the weights first. */
  readonly columns: readonly string[];
}

export interface ChangedUrl {
  /** As it was first written. */
  readonly url: string;
  /** Present if a list has a weight. */
  readonly weight: number | undefined;
  /** How many rows were added up for its first weight, if it has one. */
  readonly rowsAddedUp: number | undefined;
  /** One for each column. A weight is the URL's whole, and any other cell is from its first row. */
  readonly cells: readonly (string | number | undefined)[];
  /** That of the most important crawler first. URLs that change alike share one list. */
  readonly changes: readonly [UrlChange, ...UrlChange[]];
}

export interface UrlChange {
  /** The chosen or the main crawlers that see the change or, if none of them does, a few others. */
  readonly agents: readonly string[];
  /** How many more see it. Hundreds of names in every row would bury the rest. */
  readonly moreAgents: number;
  /** As in a `Change`. */
  readonly dialect?: DialectName;
  readonly before: RuledDecision;
  readonly after: RuledDecision;
}

export interface RuledDecision extends Decision {
  /** The deciding line, such as `Disallow: /cart`. */
  readonly rule?: string;
}

const MAX_OTHER_AGENTS = 6;

/** `countChanges`, and also each changed URL, the heaviest first. */
export async function listChangedUrls(
  compared: ComparedFiles,
  batches: TargetBatches,
  options: CountOptions,
): Promise<{ diff: CountedDiff; changedUrls: ChangedUrls }> {
  const tally = new UrlTally(compared);
  const kept = new KeptCells();
  await tallyTargets(tally, batches, options, (id, target) =>
    kept.add(id, target, tally.fateOf(id).isChanged),
  );
  const { urls, weights } = tally;
  const columns = kept.columnsAfter(weights.columns.map(({ column }) => column));
  const changesOf = memoized((fate: Fate) => changesOfFate(fate, compared));
  const order = heaviestChangedFirst(tally);
  function* rows(): Generator<ChangedUrl> {
    for (const id of order) {
      const cells: (string | number | undefined)[] = columns.cellsOf(id);
      weights.columns.forEach((column, index) => {
        if (column.has(id)) cells[index] = tidySum(column.at(id));
      });
      const weight = weights.columns.length > 0 ? tidySum(weights.at(id)) : undefined;
      const rowsAddedUp = weights.columns.find((column) => column.has(id))?.rowsAt(id);
      yield { url: urls.at(id), weight, rowsAddedUp, cells, changes: changesOf(tally.fateOf(id)) };
    }
  }
  return { diff: tally.result, changedUrls: { columns: columns.names, [Symbol.iterator]: rows } };
}

function heaviestChangedFirst(tally: UrlTally): Int32Array {
  const ids = new Int32Array(tally.urls.size);
  let count = 0;
  for (let id = 0; id < ids.length; id++) if (tally.fateOf(id).isChanged) ids[count++] = id;
  return ids.subarray(0, count).sort(tally.weights.heaviestFirst);
}

function changesOfFate({ turns }: Fate, { files, mainReaders }: ComparedFiles) {
  const ruled = (decision: Decision, side: 0 | 1): RuledDecision =>
    decision.line ? { ...decision, rule: lineText(decision.line, files[side]) } : decision;
  const alike = groupBy(turns, (turn) => `${turn.cohort.readers[0].dialect} ${keyOfChange(turn)}`);
  const changes = [...alike.values()].map((sharers) => {
    const readers = sharers.flatMap(({ cohort }) => cohort.readers).sort(byImportance);
    const first = readers[0] as Reader;
    const main = readers.filter((reader) => mainReaders.includes(reader));
    const named = main.length > 0 ? main : readers.slice(0, MAX_OTHER_AGENTS);
    const { before, after } = decisionsOf(sharers[0], sharers);
    const change: UrlChange = {
      agents: named.map(({ name }) => name),
      moreAgents: readers.length - named.length,
      ...(first.dialect && { dialect: first.dialect }),
      before: ruled(before, 0),
      after: ruled(after, 1),
    };
    return { first, change };
  });
  changes.sort((a, b) => byImportance(a.first, b.first));
  return changes.map(({ change }) => change) as [UrlChange, ...UrlChange[]];
}
