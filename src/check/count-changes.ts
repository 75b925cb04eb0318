import type { CountedDiff } from '../analysis/counted-diff.ts';
import type { ComparedFiles } from '../analysis/diff.ts';
import { UrlTally } from '../analysis/url-tally.ts';
import { scopeOf } from '../match/scope.ts';
import { withinOneSite } from './one-site.ts';
import { judgeEach, type RowOptions, type Target } from './rows.ts';

export type TargetBatches = AsyncIterable<readonly Target[]> | Iterable<readonly Target[]>;

export interface CountOptions extends Pick<RowOptions, 'onUnjudged'> {
  readonly site: string | undefined;
}

/** Adds to a diff what it does to the user's URLs and their traffic. */
export async function countChanges(
  compared: ComparedFiles,
  batches: TargetBatches,
  options: CountOptions,
): Promise<CountedDiff> {
  const tally = new UrlTally(compared);
  await tallyTargets(tally, batches, options);
  return tally.result;
}

/** `onCounted` gets each row that was judged, with its URL's number in the tally. */
export async function tallyTargets(
  tally: UrlTally,
  batches: TargetBatches,
  { site, onUnjudged }: CountOptions,
  onCounted?: (id: number, target: Target) => void,
): Promise<void> {
  /** The row in hand, as it was read. */
  let target: Target;
  const count = withinOneSite(site, (at) => {
    const scope = scopeOf(at);
    return (url) => {
      const id = tally.add(url, scope, target);
      onCounted?.(id, target);
    };
  });
  const options: RowOptions = {
    agents: [],
    onUnjudged(unjudged) {
      tally.addUnjudged(target);
      onUnjudged?.(unjudged);
    },
  };
  for await (const targets of batches) {
    for (target of targets) judgeEach([target], count, options);
  }
}
