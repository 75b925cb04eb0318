import { foundSomething, notChecked } from '../exit.ts';
import { doubtAbout, warningsAbout } from '../file-warnings.ts';
import { warn } from '../output.ts';
import type { RobotsFile } from '../source.ts';

// Each row says what happened at its site, so standard error need not repeat thousands.
const MAX_SITES_NAMED = 20;

/** Says what is wrong with each file that `check` judges by. */
export class FileTrouble {
  /** Whether any file was beyond doubt, so that its verdicts count as checked. */
  hasSoundFile = false;
  private doubted = 0;
  private warnedOf = 0;

  /** `isShown` says that the report itself opens with the site's answer. */
  report(file: RobotsFile, { isShown = false } = {}): void {
    const doubt = doubtAbout(file);
    if (doubt) {
      if (this.doubted < MAX_SITES_NAMED) notChecked(doubt);
      if (this.doubted++ === MAX_SITES_NAMED) notChecked('More sites did not show their file.');
      return;
    }
    this.hasSoundFile = true;
    // A 5xx or 429 stops Google's crawl of the whole site, whichever crawler was asked about.
    if (file.fetch?.result === 'unreachable') foundSomething();
    const warnings = warningsAbout(file);
    if (warnings.length === 0 || isShown) return;
    if (this.warnedOf < MAX_SITES_NAMED) for (const warning of warnings) warn(warning);
    if (this.warnedOf++ === MAX_SITES_NAMED) warn('For any further sites, see their rows.');
  }
}
