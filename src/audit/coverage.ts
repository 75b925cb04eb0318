// What an audit looked at and what it did not, in the words that its text and HTML reports share.
import { counted, formatNumber, listed } from '../common/words.ts';
import type { CrawlSummary } from './crawl/summary.ts';
import type { AuditReport, Gap } from './report.ts';

type Unchecked = Pick<Gap, 'message' | 'failed'>;

export function coverageOf(report: AuditReport): { checked: string[]; unchecked: Unchecked[] } {
  const { agents, totals, traffic, sample, crawl, fetchAs, notChecked } = report;
  const checked = [
    `The rules of robots.txt, as read by ${listed(agents)}.`,
    totals.urls > 0 && `${counted(totals.urls, 'URL')} in the sitemaps, against those rules.`,
    traffic && `${counted(traffic.urls, 'URL')} in the traffic list, against those rules.`,
    crawl
      ? `The content of ${counted(crawl.pages, 'crawled page')}. ${crawlEnding(crawl)}`
      : sample.pages > 0 && sampleSentence(sample),
    fetchAs && `What the site answers to the User-Agent header of ${fetchAs}.`,
  ];
  const limits = [
    crawl && crawl.stopped !== 'done' && `The rest of the site. ${crawlEnding(crawl)}`,
    sample.pages > 0 &&
      sample.of > sample.pages &&
      !(crawl && crawl.stopped !== 'done') &&
      unsampledSentence(sample),
    ...(crawl?.traps ?? []).map(
      ({ pattern, fetched, skipped }) =>
        `${counted(skipped, 'more URL')} like ${pattern}: these may never end, so the crawl left them after ${formatNumber(fetched)}.`,
    ),
  ];
  const skipped = limits.flatMap((message) => (message ? { message, failed: false } : []));
  // `limits` says the same as these two, in more detail.
  const gaps = notChecked.filter(({ code }) => code !== 'crawl-limit' && code !== 'crawl-traps');
  return {
    checked: checked.flatMap((sentence) => sentence || []),
    unchecked: [...gaps, ...skipped].sort((a, b) => Number(b.failed) - Number(a.failed)),
  };
}

const sampleSentence = ({ pages, of }: AuditReport['sample']) =>
  of > pages
    ? `The content of a sample of ${counted(pages, 'page')}, out of at least ${formatNumber(of)}.`
    : `The content of ${counted(pages, 'page')}.`;

const unsampledSentence = ({ pages, of }: AuditReport['sample']) =>
  `The content of pages outside the sample, which has ${formatNumber(pages)} of at least ${formatNumber(of)}. A noindex or an error there would not show.`;

export function crawlEnding({ limit, stopped, left }: CrawlSummary): string {
  const endings: Record<typeof stopped, string> = {
    done: 'ended when no link was left to follow',
    limit: `stopped at its limit of ${counted(limit, 'page')}`,
    interrupted: 'was interrupted',
    declined: 'stopped because the site could not be asked for more',
  };
  const rest = left > 0 ? `, with ${counted(left, 'URL')} found and not fetched` : '';
  return `The crawl ${endings[stopped]}${rest}.`;
}

export function pagesTitle({ pages, crawl, sample }: AuditReport): string {
  const hasListed = pages.some(({ source }) => source === 'list');
  if (!crawl && sample.of <= sample.pages) return 'Pages';
  return `${crawl ? 'Crawled' : 'Sampled'}${hasListed ? ' and listed' : ''} pages`;
}
