import { diffParsed } from '../analysis/diff.ts';
import { UrlTally } from '../analysis/url-tally.ts';
import type { WeightedRow } from '../analysis/url-weights.ts';
import type { RobotsFile } from '../check/robots-file.ts';
import { viewOfDiff } from '../report/diff-view.ts';
import { differencesIn } from './difference.ts';
import type { Findings } from './findings.ts';
import { conclusion, gap } from './messages.ts';
import type { Comparison } from './report.ts';
import { Declined, type LiveFile } from './requests.ts';

const ANY_SITE = '';

/** A draft against the file that it will replace, for every crawler, with the site's URLs counted. */
export class DraftComparison {
  /** The live file, if what it says today is known. */
  readonly before: RobotsFile | undefined;
  readonly sitemaps: Comparison['sitemaps'] = { removed: [], added: [] };
  private readonly draft: RobotsFile;
  readonly tally: UrlTally | undefined;
  /** Why there is no `before`. */
  private readonly cause: string = '';

  constructor(live: LiveFile | Declined, draft: RobotsFile) {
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
    this.tally?.add(url, ANY_SITE, listed);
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
    const view = viewOfDiff(diff, before.robots, draft.robots, { isWhole: true });
    for (const { agents, words } of differencesIn(diff, before, draft)) {
      findings.add({ id: 'draft-changes', severity: 'info', change: 'new', agents, detail: words });
    }
    if (!diff.complete) findings.failed(gap('draft-too-complex'));
    const state = ({ same: 'same', different: 'differs', unknown: 'not-compared' } as const)[
      diff.outcome
    ];
    const { headline } = view;
    const { checked: count = 0, changed } = diff.urls ?? {};
    const differs = changed ? conclusion('counted-changes', { headline, count }).message : headline;
    const message = state === 'same' ? conclusion('changes-nothing').message : differs;
    return { state, message, diff, view, sitemaps };
  }
}
