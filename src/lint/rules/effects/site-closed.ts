import { ESSENTIAL_CRAWLERS } from '../../../crawlers/main-crawlers.ts';
import { readerNamed } from '../../facts/readers.ts';
import { siteBlockFor } from '../../facts/site-block.ts';
import { blocked, type LintRule } from '../../rule.ts';

export const siteClosed: LintRule = {
  name: 'site-closed',
  summary: 'Googlebot or Bingbot may crawl nothing, or next to nothing.',
  why: 'The site drops out of search, even if the home page, `ads.txt` or a few other single files stay open. This is often a staging file that went live. If it is meant, set the option `expectClosed`. A file that closes the site and then opens whole sections is not reported.',
  example: 'User-agent: *\nDisallow: /\n',
  *check(context) {
    if (context.options.expectClosed) return;
    // Only a rule without a letter or digit can match every URL.
    if (!context.ruleLines.some(({ value }) => /^[/*][/*$]*$/.test(value.text))) return;
    const closed = ESSENTIAL_CRAWLERS.flatMap((name) => {
      const block = siteBlockFor(readerNamed(context, name));
      return block ? [{ name, block }] : [];
    });
    const [first] = closed;
    if (!first) return;
    const crawlers = closed.map(({ name, block: { example, exceptions } }) => ({
      verdict: blocked(name, example),
      exceptions,
    }));
    yield {
      severity: 'error',
      line: first.block.line,
      code: 'site-closed',
      values: { crawlers },
      example: first.block.example,
    };
  },
};
