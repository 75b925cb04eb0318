import { originOf, UrlError } from '../../match/url.ts';
import type { CheckRow } from '../../report/check-row.ts';
import { ListSite } from '../../report/list-site.ts';
import { placeOf, type Target } from './targets.ts';

/**
 * A file covers one site: the stated one, or else that of the first full URL, in which case a second
 * is an error. `judgeFor` makes the judge of a site's URLs, which refuses others with a `UrlError`.
 */
export function withinOneSite(
  statedSite: string | undefined,
  judgeFor: (site: string | undefined) => { judge(url: string, rows: CheckRow[]): void },
): (target: Target, rows: CheckRow[]) => void {
  const list = new ListSite(statedSite);
  let site = statedSite;
  let current = judgeFor(site);

  return (target, rows) => {
    const url = list.complete(target.url);
    if (site !== list.origin) {
      site = list.origin;
      current = judgeFor(site);
    }
    try {
      current.judge(url, rows);
    } catch (error) {
      const isOtherSite = error instanceof UrlError && error.code === 'out-of-scope';
      if (!isOtherSite || statedSite !== undefined) throw error;
      const other = `${originOf(url)}${target.row > 0 ? ` (${placeOf(target)})` : ''}`;
      throw new Error(
        `These URLs mix sites: ${site} and ${other}. A robots.txt file covers one scheme, host and port, so say which with --site, as in --site ${site}`,
      );
    }
  };
}
