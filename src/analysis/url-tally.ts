import { DistinctTexts } from '../common/distinct-texts.ts';
import { PackedNumbers } from '../common/packed.ts';
import { dialects } from '../crawlers/dialects.ts';
import { pathOf, type Scope } from '../match/scope.ts';
import type { CountedDiff } from './counted-diff.ts';
import type { ChangedCohort, ComparedFiles } from './diff.ts';
import { Fate } from './fate.ts';
import { countedDiffOf } from './sum-fates.ts';
import { UrlWeights, type WeightedRow } from './url-weights.ts';

export type { CountedChange, CountedDiff } from './counted-diff.ts';

/** The path and query as a crawler sends them. Two URLs of a site are the same if this is. */
const sentPathOf = (url: string, scope: Scope) => pathOf(url, scope, dialects.google);

/**
 * Counts what a diff does to real URLs of one site, as they come. Each distinct URL is judged and
 * counted once, whichever way it is written.
 */
export class UrlTally {
  readonly compared: ComparedFiles;
  readonly urls = new DistinctTexts((url) => sentPathOf(url, ''));
  readonly weights = new UrlWeights();
  private readonly cohorts: readonly ChangedCohort[];
  private readonly unchanged = new Fate();
  private readonly fateNumbers = new PackedNumbers(Int32Array);
  private unjudgedRows = 0;

  /** Takes what `diffParsed` gives. */
  constructor(compared: ComparedFiles) {
    this.compared = compared;
    this.cohorts = compared.cohortsToCount();
  }

  /** Gives the URL's number in `urls`. Throws a `UrlError` for a URL that cannot be judged. */
  add(url: string, scope: Scope, listed?: WeightedRow): number {
    const sent = sentPathOf(url, scope);
    const unified = pathOf(url, scope, dialects.rfc);
    const firstFree = this.urls.size;
    const id = this.urls.numberOf(url, sent, scope);
    if (id === firstFree) this.fateNumbers.set(id, this.judge(sent, unified).number);
    if (listed) this.weights.add(id, listed);
    return id;
  }

  /** Notes a row that got no verdict, so that the result can say what its totals leave out. */
  addUnjudged(listed: WeightedRow = {}): void {
    this.unjudgedRows++;
    this.weights.addUnjudged(listed);
  }

  fateOf(id: number): Fate {
    return this.unchanged.all[this.fateNumbers.at(id)] ?? this.unchanged;
  }

  /** It goes through all the URLs, so ask once, at the end. */
  get result(): CountedDiff {
    return countedDiffOf(this, this.unjudgedRows);
  }

  private judge(sent: string, unified: string): Fate {
    let fate = this.unchanged;
    for (const cohort of this.cohorts) {
      const path = cohort.readers[0].profile.dialect.unifiesEscapes ? unified : sent;
      const before = cohort.before.decide(path);
      const after = cohort.after.decide(path);
      if (before.allow !== after.allow) fate = fate.and(cohort, before, after);
    }
    return fate;
  }
}
