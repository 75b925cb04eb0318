import { counted } from '../../common/words.ts';
import type { CheckRow } from '../../report/check-row.ts';
import { notChecked } from '../exit.ts';
import { nameOfInput } from '../input.ts';
import { warn } from '../output.ts';
import { placeOf, type Target } from './targets.ts';

// The output has a row for every one of them; standard error should not drown in a bad list.
const MAX_WARNINGS = 20;

/** Reports the URLs that cannot be judged, so that the rest can go on. */
export class Unjudged {
  private readonly agents: readonly string[];
  private readonly listName: string;
  private readonly siteNote: string | undefined;
  private count = 0;
  private hasOtherSites = false;

  /** `siteNote` says where the site comes from, if the user did not type it. */
  constructor(agents: readonly string[], lists: readonly string[] | undefined, siteNote?: string) {
    this.siteNote = siteNote;
    this.agents = agents;
    this.listName = nameOfInput(lists?.[0] ?? '');
  }

  /** Gives the URL's rows, which have no verdict. */
  add(target: Target, reason: CheckRow['reason'], problem: string): CheckRow[] {
    const { row, url, list = this.listName } = target;
    this.hasOtherSites ||= reason === 'out-of-scope';
    const note = row > 0 ? `${placeOf(target)}: ${problem}` : problem;
    if (++this.count <= MAX_WARNINGS) {
      notChecked(row > 0 ? `${placeOf({ ...target, list })}: ${problem}` : problem);
    }
    return this.agents.map((agent) => ({
      url,
      agent,
      allowed: null,
      reason,
      token: null,
      notes: [note],
    }));
  }

  end(): void {
    if (this.count > MAX_WARNINGS)
      notChecked(`${counted(this.count, 'URL')} in all could not be judged.`);
    if (this.hasOtherSites && this.siteNote) warn(this.siteNote);
  }
}
