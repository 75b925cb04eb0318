import { siteNamedBy } from '../../../../src/check/one-site.ts';
import { readUrls } from '../../../../src/check/read-urls.ts';
import { counted, formatNumber } from '../../../../src/common/words.ts';
import { originOf } from '../../../../src/match/url.ts';
import { UrlListError } from '../../../../src/urls/list-error.ts';
import type { ListedUrl } from '../../../../src/urls/row-reader.ts';
import { MAX_LIST_CHARACTERS, MAX_URLS } from './limits.ts';

export interface ListInput {
  readonly urls: string;
  readonly column?: string | undefined;
  /** The site that the file is known to be for. */
  readonly site?: string | undefined;
}

/** Why the list as a whole cannot be read. Choosing one of `columns` would settle it. */
interface Refusal {
  readonly message: string;
  readonly columns?: readonly string[] | undefined;
}

export interface UrlList {
  readonly entries: readonly ListedUrl[];
  readonly site: string | undefined;
  readonly warnings: readonly string[];
  /** The list is a sitemap of which some part could not be read, and so is not in `entries`. */
  readonly isPartial?: boolean;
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
  const entries: ListedUrl[] = [];
  const warnings: string[] = [];
  const onSkipped = (count: number) =>
    warnings.push(
      `Skipped ${counted(count, 'row')} that the exporter wrote, such as totals, (not set) or code fences.`,
    );
  let isPartial = false;
  function onProblem({ message }: Error) {
    isPartial = true;
    if (warnings.length < MAX_WARNINGS) warnings.push(message);
  }
  try {
    if (urls.length > MAX_LIST_CHARACTERS) throw overLimit(MAX_LIST_CHARACTERS, 'characters');
    for await (const batch of readUrls(urls, { column, onSkipped, onProblem }).batches()) {
      if (entries.length + batch.length > MAX_URLS) throw overLimit(MAX_URLS, 'URLs');
      for (const listed of batch) entries.push(listed);
    }
  } catch (error) {
    const isEmpty = error instanceof UrlListError && error.code === 'empty';
    const refusal = isEmpty ? undefined : refusalOf(error, warnings);
    if (refusal) return { entries: [], site: stated, warnings: [], refusal };
  }
  // Where the commands stop at a second site, the page marks its rows as not tested.
  const first = entries.find(({ url, problem }) => !problem && siteNamedBy(url));
  const site = stated ? originOf(stated) : first && siteNamedBy(first.url);
  return { entries, site, warnings, isPartial };
}

const overLimit = (limit: number, unit: string) =>
  new RefusedList(
    `This list has more than ${formatNumber(limit)} ${unit}, which is the most that this page tests at once. Split it, and test one part at a time.`,
  );

/** The page's own wording of list errors, which says what to do here. */
const REFUSALS: Partial<Record<UrlListError['code'], string>> = {
  'ambiguous-column': 'Several columns could hold the URLs. Which one should be tested?',
  'no-url-column': 'No column of URLs was found. If one of these is right, choose it.',
  'unknown-column': 'No column of URLs was found. If one of these is right, choose it.',
  'ambiguous-layout':
    'This list has no header, so it could be a table or whole URLs. If each line is a whole URL, put the line “URL” above them. If it is a table, choose its first column.',
  'sitemap-index':
    'This is a sitemap index: it lists other sitemaps, not pages. Open one of those, and paste it here.',
};

function refusalOf(error: unknown, [sitemapProblem]: string[]): Refusal {
  if (error instanceof RefusedList) return { message: error.message };
  if (!(error instanceof UrlListError)) throw error;
  const { code, message, candidates }: UrlListError = error;
  const columns = code === 'ambiguous-layout' ? ['1'] : candidates;
  return { message: REFUSALS[code] ?? sitemapProblem ?? message, columns };
}

export interface TestInput extends ListInput {
  readonly file: string | Uint8Array;
  readonly agents: readonly string[];
}
