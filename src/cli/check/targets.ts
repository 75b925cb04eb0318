import { counted } from '../../common/words.ts';
import type { ListedUrl } from '../../urls/list.ts';
import { BROKEN_LOGIN_PROBLEM, hasBrokenLogin, withoutLogin } from '../../urls/login.ts';
import { chunksOf, nameOfInput } from '../input.ts';
import type { NetworkOptions } from '../network-options.ts';
import type { ListOptions } from '../options.ts';
import { warn } from '../output.ts';
import { urlOfList } from '../source.ts';

/** A URL to judge, as it was typed but for any login. Its row is 0 if it was an argument. */
export interface Target extends ListedUrl {
  /** The name of its list, if there are several. */
  readonly list?: string | undefined;
}

/** For a message: "row 3", or with several lists "b.csv, row 3". */
export const placeOf = ({ row, list }: Target): string =>
  list === undefined ? `row ${row}` : `${list}, row ${row}`;

const HEAD_BYTES = 512;

/** The arguments, then the rows of each list or the pages of each sitemap, in batches. */
export async function* readTargets(
  urls: readonly string[],
  options: ListOptions & NetworkOptions,
): AsyncGenerator<Target[]> {
  let waiting = urls.map((url): Target => ({ row: 0, url: url.trim() }));
  const sources = options.urls ?? [];
  for (const source of sources) {
    const list = sources.length > 1 ? nameOfInput(source) : undefined;
    for await (const batch of readList(source, options)) {
      const named = list === undefined ? batch : batch.map((target) => ({ ...target, list }));
      yield waiting.concat(named).map(withoutPassword);
      waiting = [];
    }
  }
  if (waiting.length > 0) yield waiting.map(withoutPassword);
}

async function* readList(source: string, options: ListOptions & NetworkOptions) {
  const name = nameOfInput(source);
  const sitemaps = () => {
    if (options.column === undefined) return import('./sitemap-targets.ts');
    throw new Error(`--column is for a CSV or TSV file, and ${name} is read as a sitemap.`);
  };
  const url = urlOfList(source);
  if (url !== undefined) return yield* (await sitemaps()).liveSitemapTargets(url, name, options);

  const onSkipped = (count: number) =>
    warn(
      `${name}: skipped ${counted(count, 'row')} that the exporter wrote, such as totals, (not set) or code fences.`,
    );
  const { GzipError, isXml, peek, readUrlList, UrlListError, unpacked } = await import(
    '../../urls/list.ts'
  );
  try {
    const { head, whole, close } = await peek(unpacked(chunksOf(source)), HEAD_BYTES);
    try {
      if (isXml(head)) yield* (await sitemaps()).sitemapFileTargets(whole, name);
      else yield* readUrlList(whole, { column: options.column, onSkipped });
    } finally {
      await close();
    }
  } catch (error) {
    if (error instanceof UrlListError && options.urls?.length !== 1) {
      throw new Error(`${name}: ${error.message}`);
    }
    if (!(error instanceof GzipError)) throw error;
    throw new Error(`${name} is gzip that is damaged or cut short.`);
  }
}

function withoutPassword(target: Target): Target {
  const url = withoutLogin(target.url);
  if (url === target.url) return target;
  return { ...target, url, ...(hasBrokenLogin(target.url) && { problem: BROKEN_LOGIN_PROBLEM }) };
}
