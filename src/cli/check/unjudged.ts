import { counted } from '../../common/words.ts';
import type { CheckRow } from '../../report/check-row.ts';
import { withoutLogin } from '../../urls/login.ts';
import { INCOMPLETE, raiseExitCode } from '../exit.ts';
import { warn } from '../output.ts';
import type { Target } from './targets.ts';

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
  constructor(agents: readonly string[], listName: string, siteNote?: string) {
    this.siteNote = siteNote;
    this.agents = agents;
    this.listName = withoutLogin(listName);
  }

  /** Gives the URL's rows, which have no verdict. */
  add({ row, url }: Target, reason: CheckRow['reason'], problem: string): CheckRow[] {
    raiseExitCode(INCOMPLETE);
    this.hasOtherSites ||= reason === 'out-of-scope';
    const note = row > 0 ? `row ${row}: ${problem}` : problem;
    if (++this.count <= MAX_WARNINGS) warn(row > 0 ? `${this.listName}, ${note}` : note);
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
      warn(`${counted(this.count, 'URL')} in all could not be judged.`);
    if (this.hasOtherSites && this.siteNote) warn(this.siteNote);
  }
}
