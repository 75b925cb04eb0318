import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { splitUrl } from '../match/url.ts';
import { completeUrl } from '../urls/complete-url.ts';
import { hasBrokenLogin, withoutLogin } from '../urls/login.ts';
import { urlProblem } from './messages.ts';
import { siteNamedBy } from './one-site.ts';
import { type FileInput, RobotsFile } from './robots-file.ts';
import {
  type CheckRow,
  type Judge,
  judgeEach,
  type RowOptions,
  rowMaker,
  type Target,
} from './rows.ts';

// Rows come out in order, so loading runs this far ahead of a slow site before it has to wait.
const ROWS_AHEAD = 100_000;
const SITES_AHEAD = 20_000;
const MAX_KEPT_FILE_BYTES = 64_000_000;
// Counted in the files' own bytes; compiled for several dialects they take some twenty times that.
const MAX_COMPILED_BYTES = 8_000_000;
const BYTES_OF_SITE = 1000;

/** `undefined` says that there is no file at hand, and `private-address` that it was not asked for. */
type Found = FileInput | undefined | 'private-address';

/** Gives the file of a scheme, host and port. */
export type FileLoader = (site: string) => Found | Promise<Found>;

export interface LoadingOptions {
  /** How many files to load at once. Default 32. */
  readonly concurrency?: number | undefined;
  /** Called as each file arrives. `total` counts the sites met so far. */
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

interface Site {
  readonly origin: string;
  readonly loaded: Promise<void>;
  file?: RobotsFile | 'no-file' | 'private-address';
}

type SitedTarget = Target & { readonly site: Site | undefined };

interface Batch {
  readonly targets: SitedTarget[];
  readonly sites: Set<Site>;
}

/** Judges each URL by its own site's file. Bare paths belong to `site`. */
export async function* judgeBySites(
  load: FileLoader,
  batches: AsyncIterable<readonly Target[]>,
  options: RowOptions & LoadingOptions & { readonly site: string | undefined },
): AsyncGenerator<CheckRow[]> {
  const siteAt = siteCache(load, options);
  const judge = judgeWithCache(options.agents);
  const finish = async ({ sites, targets }: Batch) => {
    await Promise.all([...sites].map(({ loaded }) => loaded));
    return judgeEach(targets, judge, options);
  };
  const waiting: Batch[] = [];
  const isFarAhead = () =>
    waiting.reduce((rows, { targets }) => rows + targets.length, 0) > ROWS_AHEAD ||
    waiting.reduce((count, { sites }) => count + sites.size, 0) > SITES_AHEAD;
  const isReady = (batch: Batch) => [...batch.sites].every(({ file }) => file);
  try {
    for await (const targets of batches) {
      waiting.push(startBatch(targets, options.site, siteAt));
      for (let next = waiting[0]; next && (isReady(next) || isFarAhead()); next = waiting[0]) {
        waiting.shift();
        yield await finish(next);
      }
    }
  } finally {
    // Even if the list breaks off, the rows before the break get their verdicts.
    for (const batch of waiting.splice(0)) yield await finish(batch);
  }
}

function siteCache(load: FileLoader, { concurrency = 32, onProgress }: LoadingOptions) {
  const limit = pLimit(concurrency);
  const sites = new LRUCache<string, Site>({ maxSize: MAX_KEPT_FILE_BYTES });
  let [total, done] = [0, 0];

  async function loadInto(site: Site): Promise<void> {
    const found = (await load(site.origin)) ?? undefined;
    if (found === undefined || found === 'private-address') site.file = found ?? 'no-file';
    else {
      site.file = RobotsFile.of(found);
      // Setting the same value again would keep its old size.
      sites.delete(site.origin);
      sites.set(site.origin, site, { size: BYTES_OF_SITE + site.file.bytes.length });
    }
    onProgress?.(++done, total);
  }

  return (origin: string): Site => {
    const known = sites.get(origin);
    if (known) return known;
    total++;
    const site: Site = { origin, loaded: limit(() => loadInto(site)) };
    // A failure is thrown when its rows' turn comes. Until then it must not count as unhandled.
    site.loaded.catch(() => {});
    sites.set(origin, site, { size: BYTES_OF_SITE });
    return site;
  };
}

function startBatch(
  targets: readonly Target[],
  home: string | undefined,
  siteAt: (origin: string) => Site,
): Batch {
  const [homeScheme, homeHost] = home?.split('://') ?? [];
  const batch: Batch = { targets: [], sites: new Set() };
  for (const { row, list, url: typed, problem } of targets) {
    const isReadable = problem === undefined && !hasBrokenLogin(typed);
    const scheme = typed.startsWith(`${homeHost}/`) ? homeScheme : undefined;
    const url = isReadable ? completeUrl(withoutLogin(typed), scheme) : typed;
    const origin = url.startsWith('/') ? home : siteNamedBy(url);
    const site = isReadable && origin?.startsWith('http') ? siteAt(origin) : undefined;
    if (site) batch.sites.add(site);
    batch.targets.push({ row, list, url, problem, site });
  }
  return batch;
}

function judgeWithCache(agents: readonly string[]): Judge<SitedTarget> {
  const compiled = new LRUCache<Site, ReturnType<typeof rowMaker>>({ maxSize: MAX_COMPILED_BYTES });
  return ({ site, url }, rows) => {
    if (!site) {
      // It throws the better error for what is no URL at all.
      splitUrl(url);
      return urlProblem('no-site', { url });
    }
    const { file = 'no-file', origin } = site;
    if (typeof file === 'string') return urlProblem(file, { site: origin });
    const addRows = compiled.get(site) ?? rowMaker(file.at(origin), agents);
    compiled.set(site, addRows, { size: BYTES_OF_SITE / 2 + file.bytes.length });
    return addRows(url, rows);
  };
}
