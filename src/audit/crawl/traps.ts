import { hash } from 'node:crypto';
import type { CrawlTrap } from './summary.ts';
import {
  calendarOf,
  IDENTIFIER,
  LANGUAGE,
  repeatsItself,
  repeatsKey,
  returnAddressOf,
  type UrlShape,
} from './url-shape.ts';

/** How many pages of a trap may lead to nothing new, in a row, before the rest are left out. */
const PATIENCE: Record<CrawlTrap['kind'], number> = {
  facets: 12,
  calendar: 24,
  session: 3,
  'return-address': 3,
  'repeating-path': 3,
  'empty-pages': 3,
};
/** How many pages of a list in a row may have only links that an earlier page of it had. */
const MAX_EMPTY_PAGES = 20;
/** The same where no page has listed anything yet, as in a long text. */
const MAX_PAGES_WITHOUT_ITEMS = 1000;
/** A query that still grows at this many parameters is piling up filters, even new ones. */
const MANY_PARAMETERS = 4;

/** URLs that may be an endless series. Their pages are fetched for as long as they lead to others. */
export class Trap {
  readonly kind: CrawlTrap['kind'];
  readonly pattern: string;
  fetched = 0;
  private fruitless = 0;

  constructor(kind: CrawlTrap['kind'], pattern: string) {
    this.kind = kind;
    this.pattern = pattern;
  }

  /** The pattern with `*` for the page's own name, so that it covers the page's siblings too. */
  get family(): string {
    return this.pattern.replace(/(?<=\/)[^/?*]+(?=\/?\?|\/\*$|\/page[/-]\*)/, '*');
  }

  get isCut(): boolean {
    return this.fruitless >= PATIENCE[this.kind];
  }

  record(ledToNewPage: boolean): void {
    this.fetched++;
    this.fruitless = ledToNewPage ? 0 : this.fruitless + 1;
  }
}

/** The page on which a link was found. */
export interface Referrer extends UrlShape {
  readonly trap: Trap | undefined;
  readonly isCalendar: boolean;
  /** `pairs` again, since a query may have thousands. */
  readonly ownPairs: ReadonlySet<string>;
  /** The language versions that it names by hreflang. */
  readonly alternates: ReadonlySet<string>;
}

/**
 * Tells the URLs of a trap from those of a large site. A catalogue is linked to from other pages,
 * and each of its URLs has something new in it. A trap links to itself, with parts already seen.
 */
export class Traps {
  private readonly traps = new Map<string, Trap>();
  /** The paths with a query, the query pairs and the calendars in the URLs that were accepted. */
  private readonly parts = new Set<string>();
  /** For each list with page numbers: digests of its pages' links, and the latest run of repeats. */
  private readonly lists = new Map<string, { contents: Set<string>; repeats: number }>();
  private readonly isKnown: (url: string) => boolean;

  constructor(isKnown: (url: string) => boolean) {
    this.isKnown = isKnown;
  }

  named(kind: CrawlTrap['kind'], pattern: string): Trap {
    const key = `${kind} ${pattern}`;
    const trap = this.traps.get(key) ?? new Trap(kind, pattern);
    this.traps.set(key, trap);
    return trap;
  }

  /** The trap that a new link seems to be part of. Without one, the link is taken as accepted. */
  suspect(link: UrlShape, from: Referrer): Trap | undefined {
    if (repeatsItself(link)) return this.named('repeating-path', `/${link.segments[0]}/*`);
    const returning = returnAddressOf(link);
    if (returning) return this.named('return-address', returning);
    const calendar = calendarOf(link);
    const trap = isTranslation(link, from)
      ? undefined
      : (this.nextDate(calendar, from) ??
        this.pastEndOfList(link, from) ??
        this.queryFacets(link, from) ??
        this.pathFacets(link, from));
    if (trap) return trap;
    if (calendar) this.parts.add(calendar);
    if (link.pairs.length > 0) this.parts.add(link.path);
    for (const pair of link.pairs) this.parts.add(pair);
    return undefined;
  }

  /** Call it with a page's links before `suspect`. */
  notePage({ list, origin }: UrlShape, links: readonly string[]): void {
    if (!list) return;
    const ownStart = origin + list.slice(0, list.lastIndexOf('*'));
    const content = hash('sha1', links.filter((url) => !url.startsWith(ownStart)).join(' '));
    const seen = this.lists.get(list) ?? { contents: new Set(), repeats: 0 };
    seen.repeats = seen.contents.has(content) ? seen.repeats + 1 : 0;
    seen.contents.add(content);
    this.lists.set(list, seen);
  }

  private nextDate(calendar: string | undefined, from: Referrer): Trap | undefined {
    if (!calendar || !from.isCalendar || !this.parts.has(calendar)) return undefined;
    // The calendars of a thousand rooms are one trap.
    return this.named('calendar', calendar.replace(/\d+/g, '*'));
  }

  private pastEndOfList({ list }: UrlShape, from: Referrer): Trap | undefined {
    const seen = list && list === from.list && this.lists.get(list);
    if (!seen) return undefined;
    // The first two pages differ by a link to the first, and the last by having no next.
    const limit = seen.contents.size > 3 ? MAX_EMPTY_PAGES : MAX_PAGES_WITHOUT_ITEMS;
    return seen.repeats >= limit ? this.named('empty-pages', list) : undefined;
  }

  private queryFacets({ path, pairs }: UrlShape, from: Referrer): Trap | undefined {
    if (pairs.length < 2) return undefined;
    const isRecombined = pairs.every((pair) => this.parts.has(pair)) && this.parts.has(path);
    if (from.trap && isRecombined) return from.trap;
    if (path !== from.path || from.pairs.length === 0) return undefined;
    const added = pairs.filter((pair) => !from.ownPairs.has(pair));
    const grows = pairs.length > from.pairs.length;
    const isNextPage = added.length === 0 && pairs.length === from.pairs.length && !!from.list;
    if (isNextPage || added.length > 1 || added.some((pair) => IDENTIFIER.test(pair)))
      return undefined;
    const isPile = grows && pairs.length >= MANY_PARAMETERS;
    return isRecombined || isPile ? this.named('facets', `${path}?*`) : undefined;
  }

  /** `/shoes/red/small/new`, where `/shoes/red`, `/shoes/small` and `/shoes/new` exist too. */
  private pathFacets({ origin, segments }: UrlShape, from: Referrer): Trap | undefined {
    // A filter is one segment, or a name and a value.
    for (const width of [1, 2]) {
      for (let start = 0; start + 3 * width <= segments.length; start++) {
        if (start > 0 && segments[start - 1] !== from.segments[start - 1]) break;
        const parent = ['', ...segments.slice(0, start), ''].join('/');
        const isFilter = (_: string, n: number) => {
          if (n % width > 0) return true;
          const filter = segments.slice(start + n, start + n + width).join('/');
          const url = origin + parent + filter;
          return /[^\d/]/.test(filter) && (this.isKnown(url) || this.isKnown(`${url}/`));
        };
        // A product below such a folder has a name of its own, and so is no combination.
        if (segments.slice(start).every(isFilter)) return this.named('facets', `${parent}*`);
      }
    }
    return undefined;
  }
}

/** A real page in another language is real too, unless its link piles one language on another. */
function isTranslation(link: UrlShape, from: Referrer): boolean {
  if (from.trap) return false;
  const added = link.pairs.filter((pair) => !from.ownPairs.has(pair));
  const switchesLanguage =
    link.path === from.path && added.length > 0 && added.every((pair) => LANGUAGE.test(pair));
  return (switchesLanguage || from.alternates.has(link.url)) && !repeatsKey(link);
}
