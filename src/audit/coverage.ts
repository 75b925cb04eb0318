// What an audit looked at and what it did not, in the words that its text and HTML reports share.
import { counted, formatNumber, listed } from '../common/words.ts';
import type { AuditReport, Gap } from './report.ts';

type Unchecked = Pick<Gap, 'message' | 'failed'>;

const UNLISTED_PAGES = 'Pages that no sitemap or list names: links were not followed.';

export function coverageOf(report: AuditReport): { checked: string[]; unchecked: Unchecked[] } {
  const { agents, totals, traffic, sample, crawl, fetchAs, notChecked } = report;
  const checked = [
    `The rules of robots.txt, as read by ${listed(agents)}.`,
    totals.urls > 0 && `${counted(totals.urls, 'URL')} in the sitemaps, against those rules.`,
    traffic && `${counted(traffic.urls, 'URL')} in the traffic list, against those rules.`,
    sample.pages > 0 && sampleSentence(sample),
    crawl?.message,
    fetchAs && `What the site answers to the User-Agent header of ${fetchAs}.`,
  ];
  // A crawl that ran into its limit has a gap that says as much.
  const isSample = sample.pages > 0 && sample.of > sample.pages && crawl?.stopped !== 'limit';
  const limit = isSample ? unsampledSentence(sample) : !crawl && UNLISTED_PAGES;
  const skipped = limit ? [{ message: limit, failed: false }] : [];
  return {
    checked: checked.flatMap((sentence) => sentence || []),
    unchecked: [...notChecked, ...skipped].sort((a, b) => Number(b.failed) - Number(a.failed)),
  };
}

const sampleSentence = ({ pages, of }: AuditReport['sample']) =>
  of > pages
    ? `The content of a sample of ${counted(pages, 'page')}, out of at least ${formatNumber(of)}.`
    : `The content of ${counted(pages, 'page')}.`;

const unsampledSentence = ({ pages, of }: AuditReport['sample']) =>
  `The content of pages outside the sample, which has ${formatNumber(pages)} of at least ${formatNumber(of)}. A noindex or an error there would not show.`;

export function pagesTitle({ pages, crawl, sample }: AuditReport): string {
  const hasListed = pages.some(({ source }) => source === 'list');
  if (!crawl && sample.of <= sample.pages) return 'Pages';
  return `${crawl ? 'Crawled' : 'Sampled'}${hasListed ? ' and listed' : ''} pages`;
}
