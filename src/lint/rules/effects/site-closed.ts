import { groupBy } from '../../../common/group-by.ts';
import { readerNamed } from '../../facts/readers.ts';
import { describeSiteBlock, siteBlockFor } from '../../facts/site-block.ts';
import type { LintRule } from '../../rule.ts';

export const siteClosed: LintRule = {
  name: 'site-closed',
  summary: 'Googlebot or Bingbot may crawl nothing, or next to nothing.',
  why: 'The site drops out of search, even if the home page, `ads.txt` or a few other single files stay open. This is often a staging file that went live. If it is meant, pass `--expect-closed`. A file that closes the site and then opens whole sections is not reported.',
  example: 'User-agent: *\nDisallow: /\n',
  *check(context) {
    if (context.options.expectClosed) return;
    // Only a rule without a letter or digit can match every URL.
    if (!context.ruleLines.some(({ value }) => /^[/*][/*$]*$/.test(value.text))) return;
    const closed = ['Googlebot', 'bingbot'].flatMap((name) => {
      const block = siteBlockFor(readerNamed(context, name));
      return block ? [{ name, block }] : [];
    });
    const [first] = closed;
    if (!first) return;
    const effects = [...groupBy(closed, ({ block }) => describeSiteBlock(block))].map(
      ([effect, alike]) => `${alike.map(({ name }) => name).join(' and ')} ${effect}`,
    );
    yield {
      severity: 'error',
      line: first.block.line,
      message: `${effects.join(', and ')}, so the site will drop out of search. If that is meant, pass --expect-closed.`,
      example: first.block.example,
    };
  },
};
