// Every sentence about a crawl, by code.
import { findingsFrom } from '../../common/findings.ts';
import { counted, listed, shortened } from '../../common/words.ts';
import type { CrawlSummary, CrawlTrap } from './summary.ts';

const ENDINGS: Record<CrawlSummary['stopped'], string> = {
  done: 'and found no more to follow',
  limit: 'and stopped at its limit',
  declined: 'and stopped because the site was overloaded or asked for a long wait',
  interrupted: 'and was interrupted',
};

const TRAP_NAMES: Record<CrawlTrap['kind'], string> = {
  facets: 'combinations of filters',
  calendar: 'a calendar',
  session: 'the same pages with other session ids',
  'return-address': 'one page with ever more addresses to return to',
  'repeating-path': 'a path that repeats itself',
  'empty-pages': 'page numbers past the end of a list',
};

type Counts = Pick<CrawlSummary, 'pages' | 'stopped' | 'left' | 'closed'> & {
  inTraps: number;
  action: string | undefined;
};

/** Whether more URLs were found than a crawl remembers. */
type Partiality = { isPartial: boolean };

const urls = (count: number, isPartial: boolean) =>
  `${isPartial ? 'at least ' : ''}${counted(count, 'linked URL')}`;

/** How far the crawl got. */
export const crawlSentence = findingsFrom({
  summary: ({ pages, stopped, left, inTraps, closed, action, isPartial }: Counts & Partiality) =>
    [
      `The crawl fetched ${counted(pages, 'page')}`,
      stopped === 'done' && inTraps > 0 ? '' : ` ${ENDINGS[stopped]}`,
      left > 0 ? `, with ${urls(left, isPartial)} left.` : '.',
      inTraps > 0
        ? ` It left out ${urls(inTraps, isPartial)} in patterns that seem to have no end.`
        : '',
      closed > 0 ? ` robots.txt kept it from ${urls(closed, isPartial)}.` : '',
      action ? ` It did not follow links that act, such as ${shortened(action, 200)}.` : '',
    ].join(''),
  trap: ({ kind, pattern, fetched, skipped, isPartial }: Omit<CrawlTrap, 'message'> & Partiality) =>
    `${pattern} looks like ${TRAP_NAMES[kind]}. After ${counted(fetched, 'page')} of it, the crawl left out ${urls(skipped, isPartial)}.`,
});

/** What it left unchecked. */
export const crawlGap = findingsFrom({
  'crawl-limit': ({
    left,
    limit,
    isPartial,
  }: {
    left: number;
    limit: number;
    isPartial: boolean;
  }) =>
    `The content of ${urls(left, isPartial)}: the crawl stopped at its limit of ${counted(limit, 'page')}.`,
  'crawl-full': () => 'Some linked URLs: the crawl found more than it can remember.',
  'crawl-traps': ({
    left,
    patterns,
    isPartial,
  }: { left: number; patterns: string[] } & Partiality) =>
    `The content of ${urls(left, isPartial)} in patterns that seem to have no end: ${listed(patterns, 3)}.`,
});
