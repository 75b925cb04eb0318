import { memoized } from '../common/memoized.ts';
import { dialects } from '../crawlers/dialects.ts';
import { pathOf, type Scope } from '../match/scope.ts';
import type { Change } from './changes.ts';
import type { ChangedCohort, Diff } from './diff.ts';

export interface CountedChange extends Change {
  /** How many of the user's URLs this change applies to. */
  readonly urls?: number;
  /** The first of them. */
  readonly firstUrl?: string | undefined;
}

export interface CountedDiff extends Diff {
  readonly changes: CountedChange[];
  readonly urls?: { readonly checked: number; readonly changed: number };
}

interface Count {
  urls: number;
  firstUrl: string | undefined;
  /** So that a URL counts once, however many cohorts share the change. */
  lastSeen: number;
}

const keyOf = (before = 0, after = 0) => before * 2 ** 20 + after;

/** Counts how many real URLs each change of a diff touches. */
export class UrlTally {
  private readonly diff: Diff;
  private readonly counts = new Map<Change, Count>();
  private readonly cohorts: (ChangedCohort & { counts: Map<number, Count> })[];
  private checked = 0;
  private changed = 0;

  constructor(diff: Diff, cohorts: readonly ChangedCohort[]) {
    this.diff = diff;
    const all = cohorts.map((cohort) => ({ ...cohort, counts: new Map<number, Count>() }));
    // Thousands of changes share a few lists of agents.
    const cohortsNamedIn = memoized((agents: Change['agents']) => {
      const names = new Set(agents);
      return all.filter(({ readers }) => names.has(readers[0].name));
    });
    for (const change of diff.changes) {
      const count = { urls: 0, firstUrl: undefined, lastSeen: 0 };
      this.counts.set(change, count);
      const key = keyOf(change.before.line, change.after.line);
      for (const { counts, readers } of cohortsNamedIn(change.agents)) {
        if (readers[0].dialect === change.dialect && !counts.has(key)) counts.set(key, count);
      }
    }
    this.cohorts = diff.complete ? all.filter(({ counts }) => counts.size > 0) : all;
  }

  /** Throws a `UrlError` for a URL that cannot be judged. */
  add(url: string, scope: Scope): void {
    const sent = pathOf(url, scope, dialects.google);
    const unified = pathOf(url, scope, dialects.rfc);
    const serial = ++this.checked;
    let hasChanged = false;
    for (const { before, after, readers, counts } of this.cohorts) {
      const path = readers[0].profile.dialect.unifiesEscapes ? unified : sent;
      const was = before.decide(path);
      const is = after.decide(path);
      if (was.allow === is.allow) continue;
      hasChanged = true;
      const count = counts.get(keyOf(was.line, is.line));
      if (!count || count.lastSeen === serial) continue;
      count.lastSeen = serial;
      count.urls++;
      count.firstUrl ??= url;
    }
    if (hasChanged) this.changed++;
  }

  get result(): CountedDiff {
    const { diff, checked, changed } = this;
    const changes = [...this.counts].map(([change, { urls, firstUrl }]) => ({
      ...change,
      urls,
      firstUrl,
    }));
    // A real URL settles what the proof could not.
    const outcome = changed > 0 ? 'different' : diff.outcome;
    return { ...diff, outcome, changes, urls: { checked, changed } };
  }
}
