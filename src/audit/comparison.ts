import { diffParsed } from '../analysis/diff.ts';
import { type CountedDiff, UrlTally } from '../analysis/url-tally.ts';
import type { WeightedRow } from '../analysis/url-weights.ts';
import type { RobotsFile } from '../check/robots-file.ts';
import { viewOfDiff } from '../report/diff-view.ts';
import { differencesIn } from './difference.ts';
import type { Findings } from './findings.ts';
import { conclusion, gap } from './messages.ts';
import type { Plan } from './options.ts';
import type { Comparison } from './report.ts';
import { Declined, type LiveFile } from './requests.ts';
import { keyOf } from './url-key.ts';

/** A draft against the file that it will replace, for every crawler, with the site's URLs counted. */
export class DraftComparison {
  /** The live file, if what it says today is known. */
  readonly before: RobotsFile | undefined;
  readonly sitemaps: Comparison['sitemaps'] = { removed: [], added: [] };
  private readonly draft: RobotsFile;
  private readonly plan: Plan;
  private readonly scope: string;
  private readonly tally: UrlTally | undefined;
  /** Why there is no `before`. */
  private readonly cause: string = '';

  constructor(plan: Plan, live: LiveFile | Declined, draft: RobotsFile) {
    this.plan = plan;
    this.scope = `${plan.liveOrigin}/`;
    this.draft = draft;
    if (live instanceof Declined) this.cause = live.message;
    else if (live.file.isWithheld) this.cause = `${live.file.name} ${live.outcome.message}`;
    else {
      this.before = live.file;
      this.tally = new UrlTally(diffParsed(live.file.robots, draft.robots));
      const [was, is] = [new Set(live.file.robots.sitemaps), new Set(draft.robots.sitemaps)];
      this.sitemaps = {
        removed: [...was].filter((url) => !is.has(url)),
        added: [...is].filter((url) => !was.has(url)),
      };
    }
  }

  /** Counts a URL of the site towards the changes that touch it, once however often it comes. */
  count(url: string, listed?: WeightedRow): void {
    const key = keyOf(url, this.plan);
    // A twin of the site may share its file, by a redirect.
    this.tally?.add(key, key.startsWith(this.scope) ? this.scope : '', listed);
  }

  /** Call it once, when all URLs are counted. What the draft fixes is for `findings` to say. */
  conclude(findings: Findings): Omit<Comparison, 'fixed'> {
    const { before, draft, tally, sitemaps, cause } = this;
    if (!before || !tally) {
      findings.failed(gap('draft-not-compared', { cause }));
      const { message } = conclusion('not-compared', { cause });
      return { state: 'not-compared', message, sitemaps };
    }
    const diff = tally.result;
    const viewOf = (it: CountedDiff) =>
      viewOfDiff(it, before.robots, draft.robots, { isWhole: true });
    const view = viewOf(diff);
    for (const { agents, words } of differencesIn(diff, before, draft)) {
      findings.add({ id: 'draft-changes', severity: 'info', change: 'new', agents, detail: words });
    }
    if (!diff.complete) findings.failed(gap('draft-too-complex'));
    const state = ({ same: 'same', different: 'differs', unknown: 'not-compared' } as const)[
      diff.outcome
    ];
    const { urls, ...uncounted } = diff;
    const { checked: count = 0, changed } = urls ?? {};
    if (changed && diff.weights) {
      // The report leads with the listed URLs. The same words must not come back with another count.
      const { message } = conclusion('all-seen', { headline: viewOf(uncounted).headline, count });
      return { state, message, diff, view: { ...view, headline: message }, sitemaps };
    }
    const { headline } = view;
    const differs = changed ? conclusion('counted-changes', { headline, count }).message : headline;
    const message = state === 'same' ? conclusion('changes-nothing').message : differs;
    return { state, message, diff, view, sitemaps };
  }
}
