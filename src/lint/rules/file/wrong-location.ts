import { ENGINES } from '../../facts/witness.ts';
import type { LintRule } from '../../rule.ts';
import { absoluteUrl } from '../records/addresses.ts';
import { aboutFile, blockIfRead } from './whole-file.ts';

export const wrongLocation: LintRule = {
  name: 'wrong-location',
  summary: 'The file is not at `/robots.txt`.',
  why: 'Crawlers ask only for `/robots.txt`, in lower case, at the top of each host. A file in a folder, or named `robot.txt` or `Robots.txt`, is never requested. It is an error if the file would block something.',
  *check(context) {
    const path = absoluteUrl(context.options.url ?? '')?.pathname ?? '/';
    // An address that ends in a slash names the site, not the file.
    if (path === '/robots.txt' || path.endsWith('/')) return;
    const verdict = blockIfRead(context, ENGINES);
    yield {
      ...aboutFile,
      severity: verdict ? 'error' : 'warning',
      code: 'wrong-location',
      values: { location: path, verdict },
    };
  },
};
