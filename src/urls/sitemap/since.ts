import { readDate } from '../../common/read-date.ts';
import type { SitemapEntry } from './entry.ts';

/** A time with no zone could be as late as it would be in UTC-12. */
const LAST_ZONE_DELAY = 12 * 3_600_000;

/** Drops only the pages that are certainly older. An index's dates are often stale, so it is kept. */
export function sinceFilter(since: Date | undefined) {
  if (since === undefined) return (entries: SitemapEntry[]) => entries;
  const start = since instanceof Date ? since.getTime() : Number.NaN;
  if (Number.isNaN(start)) throw new TypeError('since must be a valid Date.');
  const isOld = ({ kind, lastmod }: SitemapEntry) =>
    kind === 'page' && lastmod !== undefined && latestTimeOf(lastmod) < start;
  return (entries: SitemapEntry[]) => entries.filter((entry) => !isOld(entry));
}

function latestTimeOf(lastmod: string): number {
  const date = readDate(lastmod);
  if (!date) return Infinity;
  return date.end + (date.precision === 'time' && !date.hasZone ? LAST_ZONE_DELAY : 0);
}
