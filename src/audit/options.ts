import { formatNumber } from '../common/words.ts';
import { profileOf } from '../crawlers/agent.ts';
import { crawlerEvidence } from '../crawlers/evidence.ts';
import { MAIN_CRAWLERS } from '../crawlers/main-crawlers.ts';
import type { LintOptions } from '../lint/context.ts';
import { checkRuleSettings } from '../lint/lint.ts';
import { originOf } from '../match/url.ts';
import { completeUrl } from '../urls/complete-url.ts';
import { MAX_CRAWL } from './crawl/summary.ts';
import { type ListedPage, PageList } from './page-list.ts';
import type { Case } from './report.ts';

export const DEFAULT_PAGES = 25;
export const MAX_SAMPLE = 1000;
export const DEFAULT_DELAY = 250;
/** The longest wait for one request. A site that asks for more is left alone, and reported. */
export const MAX_DELAY = 30_000;

export interface AuditProgress {
  readonly step: 'sitemaps' | 'pages' | 'crawl';
  readonly done: number;
  /** For sitemaps, it grows as indexes are read. */
  readonly total: number;
}

/** Every duration is in milliseconds. */
export interface AuditOptions {
  /** The crawlers to judge for. Default: the main ones. */
  readonly agents?: readonly string[] | undefined;
  /** How many pages to sample. Default: 25. */
  readonly pages?: number | undefined;
  /** Follow links, up to this many pages. Default: 0. */
  readonly crawl?: number | undefined;
  /** URLs or paths to judge, or rows of a list with their weights. Some are fetched too. */
  readonly urls?: readonly (string | ListedPage)[] | undefined;
  /** Sitemaps to read in place of those that the file names. */
  readonly sitemaps?: readonly string[] | undefined;
  /** The site is yours: its Disallow and Crawl-delay lines do not bind the audit. */
  readonly owner?: boolean | undefined;
  /** A known crawler, whose User-Agent header is sent. */
  readonly fetchAs?: string | undefined;
  /** A file to judge in place of the live one. */
  readonly draft?: { readonly name: string; readonly content: string | Uint8Array } | undefined;
  /** Where the draft will be live, if that is not the audited site. */
  readonly site?: string | undefined;
  /** The report's heading. */
  readonly title?: string | undefined;
  /** A covering note for the report's reader. */
  readonly note?: string | undefined;
  readonly lint?: Pick<LintOptions, 'rules' | 'expectClosed'> | undefined;
  /** The least time between requests to one origin. Default: 250. */
  readonly delay?: number | undefined;
  /** For each request. Default: 10,000, and 120,000 for a sitemap. */
  readonly timeout?: number | undefined;
  /** Stops the audit, which then gives what it has found. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: AuditProgress) => void) | undefined;
  /** Gets every case of every finding, where the report keeps only examples. It is awaited. */
  readonly onCases?: ((cases: Case[]) => void | Promise<void>) | undefined;
}

/** Checks the options and fills in the defaults. */
export function planOf(site: string, options: AuditOptions) {
  const { pages = DEFAULT_PAGES, delay = DEFAULT_DELAY, owner = false, crawl = 0 } = options;
  if (!Number.isInteger(pages) || pages < 0 || pages > MAX_SAMPLE) {
    throw new RangeError(`pages must be a whole number from 0 to ${MAX_SAMPLE}.`);
  }
  if (!(delay >= 0 && delay <= MAX_DELAY)) {
    throw new RangeError(`delay must be from 0 to ${MAX_DELAY} milliseconds.`);
  }
  if (!Number.isInteger(crawl) || crawl < 0 || crawl > MAX_CRAWL) {
    throw new RangeError(`crawl must be a whole number from 0 to ${formatNumber(MAX_CRAWL)}.`);
  }
  if (options.site !== undefined && !options.draft) {
    throw new TypeError('site says where a draft will be live, so it needs a draft.');
  }
  checkRuleSettings(options.lint?.rules ?? {});
  const named = [...new Set(options.agents)];
  const agents = named.length > 0 ? [...named] : [...MAIN_CRAWLERS];
  const fetchAs =
    options.fetchAs === undefined ? undefined : crawlerToFetchAs(options.fetchAs, agents);
  if (fetchAs && !agents.includes(fetchAs.agent)) agents.push(fetchAs.agent);
  const origin = originOf(completeUrl(site.trim()));
  const liveOrigin =
    options.site === undefined ? origin : originOf(completeUrl(options.site.trim()));
  const { urls = [], ...others } = options;
  const list = new PageList({ origin, liveOrigin });
  for (const row of urls) list.add(row);
  const settled = { agents, named, fetchAs, pages, crawl, delay, owner };
  return { ...others, ...settled, origin, liveOrigin, list };
}

export type Plan = ReturnType<typeof planOf>;

function crawlerToFetchAs(name: string, agents: readonly string[]) {
  const { crawler } = profileOf(name);
  const userAgent = crawler && crawlerEvidence(crawler).userAgent;
  if (!userAgent) {
    throw new TypeError(
      `No User-Agent header is known for ${JSON.stringify(name)}. Try Googlebot, bingbot or GPTBot.`,
    );
  }
  const agent = agents.find((each) => profileOf(each).crawler === crawler) ?? crawler.name;
  return { agent, userAgent };
}
