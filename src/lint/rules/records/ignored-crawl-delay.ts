import { findCrawler } from '../../../crawlers/registry.ts';
import { atKey, type LintRule } from '../../rule.ts';
import { onceForAgents, recordsNamed } from './placed-records.ts';

export const ignoredCrawlDelay: LintRule = {
  name: 'ignored-crawl-delay',
  summary: 'A `Crawl-delay` is set only for crawlers that ignore it.',
  why: 'Google, Yandex, Apple and Amazon do not read `Crawl-delay`. Googlebot slows down when the site answers 429 or 503, and Yandex has a setting in its webmaster tools.',
  example: 'User-agent: Googlebot\nCrawl-delay: 5\nDisallow: /admin/\n',
  *check(context) {
    const ignorer = onceForAgents(
      (names) => names.every((name) => findCrawler(name)?.crawlDelay === 'ignores') && names[0],
    );
    for (const line of recordsNamed(context, 'Crawl-delay')) {
      const crawler = ignorer(line);
      if (!crawler) continue;
      yield {
        severity: 'warning',
        ...atKey(line),
        code: 'ignored-crawl-delay',
        values: { crawler },
      };
    }
  },
};
