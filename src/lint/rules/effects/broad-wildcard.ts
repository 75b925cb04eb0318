import { ESSENTIAL_CRAWLERS } from '../../../crawlers/main-crawlers.ts';
import { coversAll } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import { atValue, blocked, type LintRule } from '../../rule.ts';

/** The shapes that the addresses of most sites' pages and scripts have. */
const ORDINARY_PATHS = ['/blog/my-post', '/blog/my-post/', '/about.html', '/about/'];
const WORDLESS_WILDCARD = /^(?=.*\*)[/*.$-]+$/;

export const broadWildcard: LintRule = {
  name: 'broad-wildcard',
  summary: 'A wildcard with no word in it blocks ordinary pages.',
  why: '`*` matches any text, slashes included. So `/*/` blocks every page, script and image that is in any folder, and `/*.*` every address with a dot. Name the folders or file types that you mean.',
  example: 'User-agent: *\nDisallow: /*/\n',
  *check(context) {
    const suspects = context.ruleLines.filter(
      (rule) =>
        rule.kind === 'disallow' && WORDLESS_WILDCARD.test(rule.value.text) && !coversAll(rule),
    );
    if (suspects.length === 0 || context.options.expectClosed) return;
    for (const name of ESSENTIAL_CRAWLERS) {
      for (const example of ORDINARY_PATHS) {
        const decision = readerNamed(context, name).decide(example);
        const rule = suspects.find(({ number }) => number === decision?.line);
        if (!rule) continue;
        suspects.splice(suspects.indexOf(rule), 1);
        const values = { text: rule.value.text, verdict: blocked(name, example) };
        yield { severity: 'warning', ...atValue(rule), code: 'broad-wildcard', values };
      }
    }
  },
};
