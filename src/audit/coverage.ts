// What an audit looked at and what it did not, in the words that its text and HTML reports share.
import { counted, formatNumber, listed } from '../common/words.ts';
import { withLetters } from '../report/with-letters.ts';
import { gap } from './messages.ts';
import type { AuditReport, Gap } from './report.ts';

type Unchecked = Pick<Gap, 'message' | 'failed'>;

const UNLISTED_PAGES = 'Pages that no sitemap or list names: links were not followed.';

export function coverageOf(report: AuditReport): { checked: string[]; unchecked: Unchecked[] } {
  const { agents, totals, traffic, sample, crawl, fetchAs, notChecked } = report;
  const checked = [
    !notChecked.some(({ code }) => code === 'rules-unread') &&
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

/** How many pages have a verdict, whether or not the report lists them. */
export function pageCountOf({ pages, crawl, sample }: AuditReport): number {
  const unlisted = crawl?.unlisted?.reduce((sum, { count }) => sum + count, 0) ?? 0;
  return Math.max(pages.length + unlisted, sample.pages);
}

/** The words for the sender's own files and the audit's permissions mean nothing to a client. */
export function gapsForClient({ notChecked, pages }: AuditReport): Gap[] {
  const closed = pages.filter(({ problem, redirects }) => problem && redirects.length === 0);
  const reworded = notChecked.map((own): Gap => {
    if (own.code === 'bad-input') return { ...own, ...gap('input-unread') };
    if (own.code !== 'closed-by-rule') return own;
    // It reads "What: why", and a page that was not fetched has that same why.
    const [what = '', why = ''] = own.message.split(': ');
    const page =
      what === gap('pages').message && closed.find(({ problem }) => `${problem}.` === why);
    const subject = page ? gap('blocked-pages', { url: withLetters(page.url) }).message : what;
    return { ...own, message: gap('obeyed', { what: subject }).message };
  });
  return [...new Map(reworded.map((each) => [each.message, each])).values()];
}

export function pagesTitle({ pages, crawl, sample }: AuditReport): string {
  const hasListed = pages.some(({ source }) => source === 'list');
  if (!crawl && sample.of <= sample.pages) return 'Pages';
  return `${crawl ? 'Crawled' : 'Sampled'}${hasListed ? ' and listed' : ''} pages`;
}
