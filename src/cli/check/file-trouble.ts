import type { RobotsFile } from '../../check/robots-file.ts';
import { foundSomething, notChecked } from '../exit.ts';
import { reportProblems } from '../file-warnings.ts';
import { warn } from '../messages.ts';

// Each row says what happened at its site, so standard error need not repeat thousands.
const MAX_SITES_NAMED = 20;

/** Says what is wrong with each file that `check` judges by. */
export class FileTrouble {
  /** Whether any file was beyond doubt, so that its verdicts count as checked. */
  hasSoundFile = false;
  private readonly counts = { doubtful: 0, sound: 0 };

  /** `isShown` says that the report itself opens with the site's answer. */
  report(file: RobotsFile, { isShown = false } = {}): void {
    const { isDoubtful } = file;
    this.hasSoundFile ||= !isDoubtful;
    // A 5xx or 429 stops Google's crawl of the whole site, whichever crawler was asked about.
    if (file.state === 'outage') foundSomething();
    if (file.problems.length === 0 || (isShown && !isDoubtful)) return;
    const count = ++this.counts[isDoubtful ? 'doubtful' : 'sound'];
    if (count <= MAX_SITES_NAMED) reportProblems(file);
    else if (count === MAX_SITES_NAMED + 1) {
      (isDoubtful ? notChecked : warn)('For any further sites, see their rows.');
    }
  }
}
