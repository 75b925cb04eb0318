import type { ChangedCohort, Diff } from '../analysis/diff.ts';
import { type CountedDiff, UrlTally } from '../analysis/url-tally.ts';
import { scopeOf } from '../match/scope.ts';
import { withinOneSite } from './one-site.ts';
import { judgeEach, type RowOptions, type Target } from './rows.ts';

/** Adds to each change of a diff how many of the user's URLs it touches. */
export async function countChanges(
  { diff, cohorts }: { readonly diff: Diff; readonly cohorts: readonly ChangedCohort[] },
  batches: AsyncIterable<readonly Target[]> | Iterable<readonly Target[]>,
  { site, onUnjudged }: Pick<RowOptions, 'onUnjudged'> & { readonly site: string | undefined },
): Promise<CountedDiff> {
  const tally = new UrlTally(diff, cohorts);
  const count = withinOneSite(site, (at) => {
    const scope = scopeOf(at);
    return (url) => tally.add(url, scope);
  });
  for await (const targets of batches) judgeEach(targets, count, { agents: [], onUnjudged });
  return tally.result;
}
