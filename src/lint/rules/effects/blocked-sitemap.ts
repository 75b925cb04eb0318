import { splitUrl, UrlError } from '../../../match/url.ts';
import { readerNamed } from '../../facts/readers.ts';
import { siteBlockFor } from '../../facts/site-block.ts';
import { blocked, type LintRule } from '../../rule.ts';

export const blockedSitemap: LintRule = {
  name: 'blocked-sitemap',
  summary: 'The file disallows a sitemap that it lists.',
  why: 'Google fetches a sitemap only if it may crawl it. It is an error if the sitemap is known to be on this site, and a warning if the file’s own address is not known. Add an Allow for it.',
  example: 'User-agent: *\nDisallow: /*.xml$\n\nSitemap: https://example.com/sitemap.xml\n',
  *check(context) {
    const site = context.options.url && partsOf(context.options.url)?.origin;
    const reported = new Set<number>();
    for (const { key, value, number } of context.recordLines) {
      const sitemap = /^sitemap$/i.test(key.text) ? partsOf(value.text) : undefined;
      if (!sitemap || (site && (sitemap.origin ?? site) !== site)) continue;
      const decision = readerNamed(context, 'Googlebot').decide(sitemap.path);
      const rule = decision && context.document.line(decision.line);
      if (rule?.kind !== 'disallow' || reported.has(rule.number)) continue;
      // A closed site has no use for its sitemap, and is reported as such.
      if (siteBlockFor(readerNamed(context, 'Googlebot'))?.line === rule.number) continue;
      reported.add(rule.number);
      yield {
        severity: site ? 'error' : 'warning',
        line: rule.number,
        code: 'blocked-sitemap',
        values: {
          verdict: blocked('Googlebot', sitemap.path),
          line: number,
          isSiteKnown: Boolean(site),
        },
      };
    }
  },
};

function partsOf(url: string) {
  try {
    return splitUrl(url);
  } catch (error) {
    if (error instanceof UrlError) return undefined;
    throw error;
  }
}
