import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { PrivateAddressError } from '../../client/http/http.ts';
import { originOf, splitUrl, UrlError } from '../../match/url.ts';
import type { CheckRow } from '../../report/check-row.ts';
import { completeUrl } from '../../urls/complete-url.ts';
import type { Network } from '../network.ts';
import { clearProgress, showProgress } from '../progress.ts';
import type { RobotsFile } from '../source.ts';
import { type Judge, judgeEach } from './judge.ts';
import { SiteRules } from './site-rules.ts';
import type { Target } from './targets.ts';
import type { Unjudged } from './unjudged.ts';

// Rows come out in order, so fetching runs this far ahead of a slow site before it has to wait.
const ROWS_AHEAD = 100_000;
const SITES_AHEAD = 20_000;
const MAX_KEPT_FILE_BYTES = 64_000_000;
// Counted in the files' own bytes; compiled for several dialects they take some twenty times that.
const MAX_COMPILED_BYTES = 8_000_000;

interface Site {
  readonly origin: string;
  readonly fetched: Promise<void>;
  /** Once fetched; nothing, if the address rule refused the site. */
  file?: RobotsFile;
}

interface Batch {
  readonly targets: (Target & { site: Site | undefined })[];
  readonly sites: Set<Site>;
}

export interface LiveOptions {
  readonly network: Network;
  readonly concurrency: number;
  /** The site that bare paths belong to. */
  readonly home: string | undefined;
  readonly onFile: (file: RobotsFile) => void;
}

/** Judges each URL by its own site's file, which is fetched once. */
export function liveJudge(
  { network, concurrency, home, onFile }: LiveOptions,
  agents: readonly string[],
  unjudged: Unjudged,
): Judge {
  const limit = pLimit(concurrency);
  const sites = new LRUCache<string, Site>({ maxSize: MAX_KEPT_FILE_BYTES });
  const compiled = new LRUCache<Site, SiteRules>({ maxSize: MAX_COMPILED_BYTES });
  let [found, done] = [0, 0];

  function siteAt(origin: string): Site {
    const known = sites.get(origin);
    if (known) return known;
    found++;
    const site: Site = { origin, fetched: limit(() => fetchInto(site)) };
    // A failure is thrown when its rows' turn comes. Until then it must not count as unhandled.
    site.fetched.catch(() => {});
    sites.set(origin, site, { size: 1000 });
    return site;
  }

  async function fetchInto(site: Site): Promise<void> {
    try {
      site.file = await network.robotsOf(site.origin);
      onFile(site.file);
      // Setting the same value again would keep its old size.
      sites.delete(site.origin);
      sites.set(site.origin, site, { size: 1000 + site.file.bytes.length });
    } catch (error) {
      if (!(error instanceof PrivateAddressError)) throw error;
    }
    showProgress(++done, found, 'sites');
  }

  function start(targets: readonly Target[]): Batch {
    const batch: Batch = { targets: [], sites: new Set() };
    for (const { row, list, url: typed, problem } of targets) {
      const isHomes = home !== undefined && typed.startsWith(`${home.split('//')[1]}/`);
      const url = completeUrl(typed, isHomes ? home.split(':', 1)[0] : undefined);
      const origin = problem === undefined ? originOrNothing(url, home) : undefined;
      const site = origin === undefined ? undefined : siteAt(origin);
      if (site) batch.sites.add(site);
      batch.targets.push({ row, list, url, problem, site });
    }
    return batch;
  }

  function judgeOne(target: Batch['targets'][number], rows: CheckRow[]): void {
    const { site, url } = target;
    if (!site) {
      splitUrl(url);
      const problem = 'is not on a web site; say whose path it is with --site, or give --robots';
      throw new UrlError('invalid-url', url, problem);
    }
    if (!site.file) {
      const problem = `${site.origin} is a private address that you did not type. Name it with --site, or use --allow-private-network.`;
      rows.push(...unjudged.add(target, 'private-address', problem));
      return;
    }
    const rules = compiled.get(site) ?? new SiteRules(site.file, site.origin, agents);
    compiled.set(site, rules, { size: 500 + site.file.bytes.length });
    rules.judge(url, rows);
  }

  async function finish(batch: Batch): Promise<CheckRow[]> {
    await Promise.all([...batch.sites].map(({ fetched }) => fetched));
    return judgeEach(batch.targets, unjudged, judgeOne);
  }

  return async function* (batches) {
    const waiting: Batch[] = [];
    const isFarAhead = () =>
      waiting.reduce((rows, { targets }) => rows + targets.length, 0) > ROWS_AHEAD ||
      waiting.reduce((count, { sites }) => count + sites.size, 0) > SITES_AHEAD;
    const isReady = (batch: Batch) => [...batch.sites].every(({ file }) => file);
    try {
      for await (const targets of batches) {
        waiting.push(start(targets));
        for (let next = waiting[0]; next && (isReady(next) || isFarAhead()); next = waiting[0]) {
          waiting.shift();
          yield await finish(next);
        }
      }
    } finally {
      // Even if the list breaks off, the rows before the break get their verdicts.
      for (const batch of waiting.splice(0)) yield await finish(batch);
      clearProgress();
    }
  };
}

function originOrNothing(url: string, home: string | undefined): string | undefined {
  if (url.startsWith('/')) return home;
  try {
    const origin = originOf(url);
    return origin.startsWith('http') ? origin : undefined;
  } catch {
    return undefined;
  }
}
