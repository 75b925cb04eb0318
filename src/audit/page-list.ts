import { UrlWeights, type WeightedRow } from '../analysis/url-weights.ts';
import { parseTarget } from '../client/http/urls.ts';
import { DistinctTexts } from '../common/distinct-texts.ts';
import { MAX_PATH_BYTES } from '../match/url.ts';
import { completeUrl } from '../urls/complete-url.ts';
import { keyOf, type Origins } from './url-key.ts';

/** A list with no weights is fetched whole up to this length. */
const MAX_FETCHED_WHOLE = 10_000;
/** How many pages of any other list are fetched. */
const HEAVIEST_FETCHED = 100;
/** A report has room for no more. */
const MAX_UNREADABLE = 101;

const NO_URL: { url: string; id: number | undefined } = { url: '', id: undefined };
const UNNAMED_LIST = { weightColumn: 'visits' };

/** A row of a URL list. */
export interface ListedPage {
  readonly url: string;
  /** Its clicks, sessions or the like. Rows of one URL add up. */
  readonly weight?: number | undefined;
  /** One object for each list. Its `weightColumn` names the weight in the report. */
  readonly table?: WeightedRow['table'];
}

/** The distinct URLs of the user's lists, numbered from 0, with their weights. It keeps no rows. */
export class PageList {
  /** Each as it was first listed. */
  readonly urls: DistinctTexts;
  readonly weights = new UrlWeights();
  /** How the lists were read, where there was a choice. */
  readonly notes: string[] = [];
  /** The first of the rows that have no URL that can be fetched. */
  readonly unreadable: string[] = [];
  private readonly site: Origins;
  private readonly scheme: string | undefined;
  /** Each URL is asked about several times in a row. */
  private last = NO_URL;
  private readonly requested = new Set<number>();

  constructor(site: Origins) {
    this.site = site;
    [this.scheme] = site.origin.split(':');
    this.urls = new DistinctTexts((url) => keyOf(url, site));
  }

  add(row: string | ListedPage): void {
    const { url: typed, weight, table }: ListedPage = typeof row === 'string' ? { url: row } : row;
    if (weight !== undefined && !(Number.isFinite(weight) && weight >= 0)) {
      throw new RangeError('The weight of a URL must be a number, 0 or more.');
    }
    const { site } = this;
    const text = typed.trim();
    const parsed = parseTarget(
      text.startsWith('/') ? site.origin + text : completeUrl(text, this.scheme),
    );
    if (!parsed || parsed.href.length > MAX_PATH_BYTES) {
      if (this.unreadable.length < MAX_UNREADABLE) this.unreadable.push(text);
      return;
    }
    this.last = NO_URL;
    const id = this.urls.numberOf(parsed.href, keyOf(parsed.href, site), parsed.origin);
    if (weight !== undefined) this.weights.add(id, { weight, table: table ?? UNNAMED_LIST });
  }

  /** The name of the first kind of weight, if any row has one. */
  get column(): string | undefined {
    return this.weights.columns[0]?.column;
  }

  /** The number of a listed URL, however it is spelt, and on staging or where it will be live. */
  find(url: string): number | undefined {
    if (this.urls.size === 0) return undefined;
    if (url !== this.last.url) this.last = { url, id: this.urls.find(keyOf(url, this.site)) };
    return this.last.id;
  }

  /** In the first kind of weight, and 0 for a URL that is not listed. */
  weightOf(url: string): number {
    const id = this.find(url);
    return id === undefined ? 0 : this.weights.at(id);
  }

  /** Whether any kind of weight is above 0. */
  hasTraffic(url: string): boolean {
    const id = this.find(url);
    return id !== undefined && this.weights.columns.some((column) => column.at(id) > 0);
  }

  get isFetchedWhole(): boolean {
    return this.urls.size <= (this.column === undefined ? MAX_FETCHED_WHOLE : HEAVIEST_FETCHED);
  }

  /** The URLs whose content is worth a request: those with the largest share of any kind of weight. */
  toFetch(): string[] {
    const { urls } = this;
    const { columns } = this.weights;
    if (this.isFetchedWhole) return Array.from({ length: urls.size }, (_, id) => urls.at(id));
    const totals = columns.map((column) => {
      let total = 0;
      for (let id = 0; id < urls.size; id++) total += column.at(id);
      return { column, total: total || 1 };
    });
    const top: { id: number; share: number }[] = [];
    for (let id = 0; id < urls.size; id++) {
      const share = totals.reduce((most, it) => Math.max(most, it.column.at(id) / it.total), 0);
      if (share <= (top[HEAVIEST_FETCHED - 1]?.share ?? -1)) continue;
      top.splice(top.findLastIndex((other) => other.share >= share) + 1, 0, { id, share });
      top.splice(HEAVIEST_FETCHED);
    }
    return top.map(({ id }) => urls.at(id));
  }

  /** Notes that a page was requested, whether for the list, the sample or a crawl. */
  noteRequest(url: string): void {
    const id = this.find(url);
    if (id !== undefined) this.requested.add(id);
  }

  wasRequested(id: number): boolean {
    return this.requested.has(id);
  }

  get requestedCount(): number {
    return this.requested.size;
  }
}
