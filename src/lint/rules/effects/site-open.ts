import { openPathsOf } from '../../../analysis/access.ts';
import { ESSENTIAL_CRAWLERS } from '../../../crawlers/main-crawlers.ts';
import { type BudgetedReader, readerNamed } from '../../facts/readers.ts';
import { siteBlockFor } from '../../facts/site-block.ts';
import { allowed, type Finding, gravestOf, type LintRule } from '../../rule.ts';

/** Files that are fetched by machines, and do not show in search results as pages. */
const NOT_A_PAGE = /^\/\.well-known\/|\.(?:txt|xml|json|ico|css|m?js)/i;

export const siteOpen: LintRule = {
  name: 'site-open',
  summary:
    'The site is meant to be closed (`expectClosed`), but Googlebot or Bingbot may crawl something.',
  why: 'A staging site that is open can end up in search results. It is an error when whole sections are open, and a warning for single pages, as with `Allow: /$`. Files such as `ads.txt` are not reported. Write `User-agent: *` and `Disallow: /`, with no Allow and no group for these crawlers.',
  *check(context) {
    if (!context.options.expectClosed) return;
    const found = ESSENTIAL_CRAWLERS.flatMap(
      (name) => openingFor(readerNamed(context, name)) ?? [],
    );
    const worst = gravestOf(found);
    if (worst) yield worst;
  },
};

function openingFor(reader: BudgetedReader): Finding | undefined {
  const { rules, dialect, name } = reader;
  if (!rules) return undefined;
  const isMostlyClosed = siteBlockFor(reader) !== undefined;
  for (const example of openPathsOf(rules, dialect)) {
    if (isMostlyClosed && NOT_A_PAGE.test(example)) continue;
    return {
      severity: isMostlyClosed ? 'warning' : 'error',
      line: rules.decide(example).line || 1,
      code: 'site-open',
      values: { verdict: allowed(name, example) },
    };
  }
  return undefined;
}
