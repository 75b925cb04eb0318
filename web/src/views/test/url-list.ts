import { counted, formatNumber } from '../../../../src/common/words.ts';
import { dialects } from '../../../../src/crawlers/dialects.ts';
import { pathOf, scopeOf } from '../../../../src/match/scope.ts';
import { originOf, UrlError } from '../../../../src/match/url.ts';
import type { CheckRow } from '../../../../src/report/check-row.ts';
import { ListSite } from '../../../../src/report/list-site.ts';
import { isXml, type ListedUrl, readUrlList, UrlListError } from '../../../../src/urls/list.ts';
import { hasBrokenLogin, withoutLogin } from '../../../../src/urls/login.ts';
import { chunksOf, readSitemap } from '../../../../src/urls/sitemap/read.ts';
import { MAX_LIST_CHARACTERS, MAX_URLS } from './limits.ts';

export interface ListInput {
  readonly urls: string;
  readonly column?: string | undefined;
  /** The site that the file is known to be for. */
  readonly site?: string | undefined;
}

export interface Entry {
  readonly row: number;
  readonly url: string;
  /** `url` is without it. */
  readonly hadLogin: boolean;
  /** Why the row cannot be judged. */
  readonly fault?: { readonly reason: CheckRow['reason']; readonly note: string };
}

/** Why the list as a whole cannot be read. Choosing one of `columns` would settle it. */
interface Refusal {
  readonly message: string;
  readonly columns?: readonly string[] | undefined;
}

export interface UrlList {
  readonly entries: readonly Entry[];
  readonly site: string | undefined;
  readonly warnings: readonly string[];
  readonly refusal?: Refusal;
}

const MAX_WARNINGS = 5;

class RefusedList extends Error {}

let last: { input: ListInput; list: Promise<UrlList> } | undefined;

/** The list stays the same while the file is edited, so the last one is kept. */
export function urlListOf(input: ListInput): Promise<UrlList> {
  const { urls, column, site } = input;
  if (last?.input.urls !== urls || last.input.column !== column || last.input.site !== site) {
    last = { input: { urls, column, site }, list: read(input) };
  }
  return last.list;
}

async function read({ urls, column, site: stated }: ListInput): Promise<UrlList> {
  const site = new ListSite(stated && originOf(stated));
  const entries: Entry[] = [];
  const warnings: string[] = [];
  const onSkipped = (count: number) =>
    warnings.push(
      `Skipped ${counted(count, 'row')} that the exporter wrote, such as totals, (not set) or code fences.`,
    );
  try {
    if (urls.length > MAX_LIST_CHARACTERS) throw overLimit(MAX_LIST_CHARACTERS, 'characters');
    const isSitemap = isXml(new TextEncoder().encode(urls.slice(0, 512)));
    const batches = isSitemap
      ? pagesOf(urls, warnings)
      : readUrlList(chunksOf(urls), { column, onSkipped });
    for await (const batch of batches) {
      if (entries.length + batch.length > MAX_URLS) throw overLimit(MAX_URLS, 'URLs');
      for (const listed of batch) entries.push(entryOf(listed, site));
    }
  } catch (error) {
    const isEmpty = error instanceof UrlListError && error.code === 'empty';
    if (!isEmpty) return { entries: [], site: stated, warnings: [], refusal: refusalOf(error) };
  }
  return { entries, site: site.origin, warnings };
}

const overLimit = (limit: number, unit: string) =>
  new RefusedList(
    `This list has more than ${formatNumber(limit)} ${unit}, which is the most that this page tests at once. Split it, and test one part at a time.`,
  );

async function* pagesOf(xml: string, warnings: string[]): AsyncGenerator<ListedUrl[]> {
  const sitemap = readSitemap(xml, {
    onProblem({ message }) {
      if (warnings.length < MAX_WARNINGS) warnings.push(message);
    },
  });
  let row = 0;
  for await (const batch of sitemap.batches()) {
    if (batch.some(({ kind }) => kind === 'sitemap')) {
      throw new RefusedList(
        'This is a sitemap index: it lists other sitemaps, not pages. Open one of those, and paste it here.',
      );
    }
    yield batch.map(({ url }) => ({ row: ++row, url }));
  }
  if (row === 0) throw new RefusedList(warnings[0] ?? 'This sitemap lists no pages.');
}

function entryOf({ row, url: typed, problem }: ListedUrl, site: ListSite): Entry {
  let url = withoutLogin(typed);
  const hadLogin = url !== typed;
  if (hasBrokenLogin(typed)) problem = 'the password in the address cannot be read; leave it out';
  if (problem)
    return {
      row,
      url,
      hadLogin,
      fault: { reason: 'bad-row', note: `This row is unreadable: ${problem}.` },
    };
  try {
    url = site.complete(url);
    pathOf(url, scopeOf(site.origin), dialects.google);
    return { row, url, hadLogin };
  } catch (error) {
    if (!(error instanceof UrlError)) throw error;
    const note =
      error.code === 'out-of-scope'
        ? `This URL is on ${originOf(url)}, and the file is being tested for ${site.origin}. Each site has a robots.txt of its own; http and https, or www and no www, count as different sites.`
        : error.message;
    return { row, url, hadLogin, fault: { reason: error.code, note } };
  }
}

/** The reader's own advice about columns is for the command line. */
function refusalOf(error: unknown): Refusal {
  if (error instanceof RefusedList) return { message: error.message };
  if (!(error instanceof UrlListError)) throw error;
  const columns = error.candidates;
  switch (error.code) {
    case 'ambiguous-column':
      return {
        message: 'Several columns could hold the URLs. Which one should be tested?',
        columns,
      };
    case 'no-url-column':
    case 'unknown-column':
      return {
        message: 'No column of URLs was found. If one of these is right, choose it.',
        columns,
      };
    case 'ambiguous-layout':
      return {
        message:
          'This list has no header, so it could be a table or whole URLs. If each line is a whole URL, put the line “URL” above them. If it is a table, choose its first column.',
        columns: ['1'],
      };
    default:
      return { message: error.message };
  }
}
