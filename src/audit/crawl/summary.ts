/** The most pages that a crawl may be asked to fetch. */
export const MAX_CRAWL = 100_000;

/** How far a crawl got. Its size does not depend on the crawl's. */
export interface CrawlSummary {
  /** How many pages it fetched. */
  readonly pages: number;
  readonly limit: number;
  /**
   * `done`: no link was left to follow, outside `traps`. `limit`: it had fetched `limit` pages. `declined`: the site
   * was overloaded or asked for too long a wait.
   */
  readonly stopped: 'done' | 'limit' | 'declined' | 'interrupted';
  /** How many URLs it found, meant to fetch and did not. Those in `traps` are not among them. */
  readonly left: number;
  /** The next few of those. */
  readonly leftExamples: readonly string[];
  /** How many linked URLs the live robots.txt did not let it fetch. They were still judged. */
  readonly closed: number;
  /** One of the links that it did not follow because they act, as by logging out. */
  readonly action?: string;
  /** The 20 largest patterns of URLs that looked endless and were cut short. */
  readonly traps: readonly CrawlTrap[];
  /** The pages that were checked and that the report has no room to list, counted by their states. */
  readonly unlisted?: readonly PagesAlike[];
  /** All this in plain words, less the traps. */
  readonly message: string;
}

export interface CrawlTrap {
  readonly kind:
    | 'facets'
    | 'calendar'
    | 'session'
    | 'return-address'
    | 'repeating-path'
    | 'empty-pages';
  /** Such as `/shoes?*` or `/events/{date}`. */
  readonly pattern: string;
  /** How many were fetched after the pattern was noticed. */
  readonly fetched: number;
  /** How many more were linked to. They were judged, and not fetched. */
  readonly skipped: number;
  /** One that was skipped. */
  readonly example: string;
  /** All this in plain words. */
  readonly message: string;
}

/** What pages are counted and filtered by. A list names the crawlers for which the state holds. */
export type PageStates = Readonly<
  Record<'blocked' | 'noindex' | 'indexable', readonly string[]> &
    Record<'failing' | 'unfetched', boolean>
>;

/** How many pages are in the same states. */
export interface PagesAlike {
  readonly states: PageStates;
  readonly count: number;
}
