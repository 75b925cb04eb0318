import type { Diff } from '../../analysis/diff.ts';
import type { Robots } from '../../match/robots.ts';
import { viewOfDiff } from '../../report/diff-view.ts';
import { diffText } from '../diff/text.ts';

/** What `robotskit diff` prints, for the commands that have no `--format json` of that kind. */
export const differenceText = (diff: Diff, before: Robots, after: Robots): string =>
  diffText(viewOfDiff(diff, before, after, { fullList: 'robotskit diff --format json' }));
