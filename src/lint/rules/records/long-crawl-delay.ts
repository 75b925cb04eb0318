import { readSeconds } from '../../../syntax/record-values.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { onceForAgents, recordsNamed } from './placed-records.ts';

const LONGEST_USUAL = 30;

export const longCrawlDelay: LintRule = {
  name: 'long-crawl-delay',
  summary: 'A `Crawl-delay` is so long that little of the site gets crawled.',
  why: 'The delay is in seconds, not milliseconds: `1000` allows 86 pages a day. Bing documents delays of up to 20 seconds. For a crawler that is not a main search engine this is only a note, since it is often meant.',
  example: 'User-agent: *\nCrawl-delay: 1000\n',
  *check(context) {
    const reachesSearch = onceForAgents((names) =>
      names.some((name) => /^(?:\*|bingbot|msnbot)$/i.test(name)),
    );
    for (const line of recordsNamed(context, 'Crawl-delay')) {
      const seconds = readSeconds(line.value.text) ?? 0;
      if (seconds <= LONGEST_USUAL) continue;
      const severity = reachesSearch(line) ? 'warning' : 'info';
      yield { severity, ...atValue(line), code: 'long-crawl-delay', values: { seconds } };
    }
  },
};
