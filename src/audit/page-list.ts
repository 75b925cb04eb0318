import { UrlWeights, type WeightedRow } from '../analysis/url-weights.ts';
import { parseTarget } from '../client/http/urls.ts';
import { MAX_PATH_BYTES } from '../match/url.ts';
import { completeUrl } from '../urls/complete-url.ts';

/** A list with no weights is fetched whole up to this length. */
const MAX_FETCHED_WHOLE = 10_000;
/** How many pages of any other list are fetched. */
const HEAVIEST_FETCHED = 100;

const UNNAMED_LIST = { weightColumn: 'visits' };

/** A row of a URL list. */
export interface ListedPage {
  readonly url: string;
  /** Its clicks, sessions or the like. Rows of one URL add up. */
  readonly weight?: number | undefined;
  /** One object for each list. Its `weightColumn` names the weight in the report. */
  readonly table?: WeightedRow['table'];
}

/** The distinct URLs of the user's list, with their weights. */
export class PageList {
  /** By whole URL, in the list's order. With several kinds of weight, it has the first. */
  readonly weights = new Map<string, number>();
  /** What was listed and is no URL that can be fetched. */
  readonly unreadable: string[] = [];
  /** The name of the weight, if any row has one. */
  readonly column: string | undefined;
  private readonly columns;

  constructor(rows: readonly (string | ListedPage)[], origin: string) {
    const [scheme] = origin.split(':');
    const sums = new UrlWeights();
    // Until all rows are read, the map holds each URL's place in it.
    const places = this.weights;
    for (const row of rows) {
      const {
        url: typed,
        weight,
        table,
      }: ListedPage = typeof row === 'string' ? { url: row } : row;
      if (weight !== undefined && !(Number.isFinite(weight) && weight >= 0)) {
        throw new RangeError('The weight of a URL must be a number, 0 or more.');
      }
      const text = typed.trim();
      const whole = text.startsWith('/') ? origin + text : completeUrl(text, scheme);
      const url = parseTarget(whole)?.href;
      if (!url || url.length > MAX_PATH_BYTES) {
        this.unreadable.push(text);
        continue;
      }
      const place = places.get(url) ?? places.size;
      places.set(url, place);
      if (weight !== undefined) sums.add(place, { weight, table: table ?? UNNAMED_LIST });
    }
    for (const [url, place] of places) this.weights.set(url, sums.at(place));
    this.columns = sums.columns.map((all) => ({ all, table: { weightColumn: all.column } }));
    this.column = sums.columns[0]?.column;
  }

  /** Every kind of weight that the URL at this place in `weights` has. */
  weightsAt(place: number): WeightedRow[] {
    return this.columns
      .filter(({ all }) => all.has(place))
      .map(({ all, table }) => ({ weight: all.at(place), table }));
  }

  /** The URLs whose content is worth a request. */
  toFetch(): string[] {
    const { weights, column } = this;
    const urls = [...weights.keys()];
    if (column === undefined && urls.length <= MAX_FETCHED_WHOLE) return urls;
    const least = Float64Array.from(weights.values()).sort().at(-HEAVIEST_FETCHED) ?? 0;
    const weightOf = (url: string) => weights.get(url) ?? 0;
    return urls
      .filter((url) => weightOf(url) >= least)
      .sort((a, b) => weightOf(b) - weightOf(a))
      .slice(0, HEAVIEST_FETCHED);
  }
}
