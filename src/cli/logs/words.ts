import type { LineCounts, LogCrawler } from '../../logs/report.ts';

export const LINE_KINDS: Record<keyof LineCounts, string> = {
  crawlers: 'from crawlers',
  otherCrawlers: 'from other crawlers',
  browsers: 'from browsers',
  noUserAgent: 'without a User-Agent',
  noUrl: 'without a URL',
  otherHosts: 'for other hosts',
  unreadable: 'unreadable',
};

/** What to bear in mind before blaming a crawler. */
export function remarksOn({ known, obeys, pace }: LogCrawler): string {
  const remarks = [
    !known && 'unknown bot',
    known && obeys === 'unknown' && 'not known to obey',
    obeys === 'no' && 'does not claim to obey',
    obeys === 'not-always' && 'does not claim to obey always',
    pace?.heeds === 'ignores' && 'ignores Crawl-delay',
  ];
  return remarks.filter((remark) => remark).join('; ');
}
