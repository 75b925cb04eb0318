import type { Target } from '../../check/rows.ts';
import { counted } from '../../common/words.ts';
import type { UrlListOptions } from '../../urls/list.ts';
import { UrlListError } from '../../urls/list-error.ts';
import type { SitemapError } from '../../urls/sitemap/error.ts';
import { notChecked } from '../exit.ts';
import { chunksOf, nameOfInput } from '../input.ts';
import { warn } from '../messages.ts';
import type { NetworkOptions } from '../network-options.ts';
import type { ListOptions } from '../options.ts';
import { withRemedy } from '../remedies.ts';
import { urlOfList } from '../source-url.ts';

const MAX_WARNINGS = 20;

type Wanted = Pick<UrlListOptions, 'columns' | 'weight'>;

/** The arguments, then the rows of each list or the pages of each sitemap, in batches. */
export async function* readTargets(
  urls: readonly string[],
  options: ListOptions & NetworkOptions,
  wanted: Wanted = {},
): AsyncGenerator<Target[]> {
  let waiting = urls.map((url): Target => ({ row: 0, url: url.trim() }));
  const sources = options.urls ?? [];
  for (const source of sources) {
    const list = sources.length > 1 ? nameOfInput(source) : undefined;
    for await (const batch of readList(source, options, wanted)) {
      yield waiting.concat(list === undefined ? batch : batch.map((row) => ({ ...row, list })));
      waiting = [];
    }
  }
  if (waiting.length > 0) yield waiting;
}

/** A problem in a sitemap leaves the rest of it to be judged. */
async function* readList(source: string, options: ListOptions & NetworkOptions, wanted: Wanted) {
  const name = nameOfInput(source);
  const { column, sheet } = options;
  const weight = options.weight === 'none' ? false : options.weight;
  let problems = 0;
  const report = ({ message }: SitemapError) => {
    if (++problems <= MAX_WARNINGS) notChecked(message);
  };
  const onSkipped = (count: number) =>
    warn(
      `${name}: skipped ${counted(count, 'row')} that the exporter wrote, such as totals, (not set) or code fences.`,
    );
  try {
    const url = urlOfList(source);
    if (url === undefined) {
      const { readUrls } = await import('../../check/read-urls.ts');
      const onProblem = (problem: SitemapError) => report(problem.of(name));
      yield* readUrls(chunksOf(source), {
        column,
        sheet,
        weight,
        ...wanted,
        onSkipped,
        onProblem,
      }).batches();
    } else if (column !== undefined) throw new UrlListError('column-of-sitemap');
    else yield* (await import('./live-sitemap.ts')).pagesAt(url, options, report);
  } catch (error) {
    if (!(error instanceof UrlListError)) throw error;
    const isEmpty = error.code === 'no-pages';
    throw new Error(isEmpty ? `No URLs were found in ${name}.` : `${name}: ${withRemedy(error)}`);
  } finally {
    if (problems > MAX_WARNINGS) notChecked(`The sitemaps have ${problems} problems in all.`);
  }
}
