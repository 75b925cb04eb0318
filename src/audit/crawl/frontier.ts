import { detached } from '../../common/detached.ts';
import { shortened } from '../../common/words.ts';
import type { CrawlTrap } from './summary.ts';
import { type Referrer, type Trap, Traps } from './traps.ts';
import { calendarOf, carriedKeysIn, shapeOf, withoutSession } from './url-shape.ts';

/** The memory for URLs, in characters, with `OVERHEAD` more for each. `others` are closed or suspect. */
const ROOM = { pages: 50_000_000, others: 4_000_000 };
const OVERHEAD = 80;

/** They have no links and no robots tags, so fetching them would only spend the budget. */
const NOT_A_PAGE =
  /^[^?]*\.(?:avif|bmp|css|dmg|exe|gif|gz|ico|jpe?g|m?js|mov|mp[34]|png|svg|web[mp]|woff2?|zip)(?:\?|$)/i;

/**
 * The URLs that a crawl has found, and the order in which to fetch them: breadth first, and those
 * that may be in a trap only when no other is waiting.
 */
export class Frontier {
  /** How many URLs may not be fetched. */
  closed = 0;
  /** Whether some URLs were dropped for want of room, so that counts are too low. */
  isPartial = false;
  /** Whether any of those was an ordinary page, which a crawl should have fetched. */
  hasLostPages = false;
  /** Every URL that was found, and the same less any session id. */
  private readonly seen = new Set<string>();
  private readonly waiting = new Set<string>();
  /** Not yet fetched, in the order in which they were found. */
  private readonly suspects = new Map<string, Trap>();
  /** Those whose turn came after their trap was cut short. */
  private readonly leftOut = new Map<string, Trap>();
  /** The suspects that are being fetched. */
  private readonly onTrial = new Map<string, Trap>();
  private readonly traps = new Traps((url) => this.seen.has(url));
  private readonly mayFetch: (url: string) => boolean;
  private readonly used = { pages: 0, others: 0 };

  constructor(mayFetch: (url: string) => boolean) {
    this.mayFetch = mayFetch;
  }

  /**
   * Gives URLs until none is waiting. Pages that were under way may add more, so call it again
   * until it gives none.
   */
  *round(): Generator<string> {
    // While other pages are under way, an empty queue does not show that only suspects are left.
    for (const [url, trap] of this.waiting.size === 0 ? this.suspects : []) {
      if (this.waiting.size > 0) break;
      this.suspects.delete(url);
      (trap.isCut ? this.leftOut : this.onTrial).set(url, trap);
      if (!trap.isCut) yield url;
    }
    for (const url of this.waiting) {
      this.waiting.delete(url);
      yield url;
    }
  }

  /** Queues the first page. */
  start(url: string): void {
    this.seen.add(url);
    this.waiting.add(url);
  }

  /** Keeps a URL from being given out, since it is fetched some other way. */
  markFetched(url: string): void {
    this.seen.add(url);
    this.waiting.delete(url);
    this.suspects.delete(url);
    this.leftOut.delete(url);
  }

  /** Takes back a URL that was given out and not fetched. */
  giveBack(url: string): void {
    this.waiting.add(url);
  }

  /** Takes the links of a page that was asked for as `url`, and found at `finalUrl`. Its `alternates` are among them. */
  addLinks(
    url: string,
    finalUrl: string,
    links: readonly string[],
    alternates: readonly string[] = [],
  ): void {
    const trap = this.onTrial.get(url);
    this.onTrial.delete(url);
    this.markFetched(finalUrl);
    const shape = shapeOf(finalUrl);
    const isCalendar = calendarOf(shape) !== undefined;
    const from: Referrer = {
      ...shape,
      trap,
      isCalendar,
      ownPairs: new Set(shape.pairs),
      alternates: new Set(alternates),
    };
    this.traps.notePage(shape, links);
    const before = this.waiting.size;
    let carriedKeys: Set<string> | undefined;
    for (const link of links) {
      // A suspect is cleared if some page links to it in an ordinary way.
      const isSuspect = this.suspects.has(link);
      if (isSuspect ? trap : this.seen.has(link) || NOT_A_PAGE.test(link)) continue;
      carriedKeys ??= carriedKeysIn(links);
      this.add(link, from, withoutSession(link, carriedKeys), isSuspect);
    }
    trap?.record(this.waiting.size > before);
  }

  private add(link: string, from: Referrer, page: string, wasSuspect: boolean): void {
    if (!wasSuspect && !this.mayFetch(link)) {
      if (this.remember(link, 'others')) this.closed++;
      return;
    }
    const isCopy = page !== link && this.seen.has(page);
    const trap = isCopy
      ? this.traps.named('session', '/*')
      : this.traps.suspect(shapeOf(page), from);
    if (trap && wasSuspect) return;
    const url = wasSuspect ? link : this.remember(link, trap ? 'others' : 'pages');
    if (!url) {
      this.hasLostPages ||= !trap;
      return;
    }
    if (page !== link && !isCopy) this.remember(page, trap ? 'others' : 'pages');
    if (trap) this.suspects.set(url, trap);
    else {
      this.suspects.delete(url);
      this.waiting.add(url);
    }
  }

  private remember(link: string, room: keyof typeof ROOM): string | undefined {
    if (this.used[room] >= ROOM[room]) {
      this.isPartial = true;
      return undefined;
    }
    this.used[room] += link.length + OVERHEAD;
    const url = detached(link);
    this.seen.add(url);
    return url;
  }

  /** The URLs that would still be fetched. */
  get left(): string[] {
    const uncut = [...this.suspects].filter(([, trap]) => !trap.isCut);
    return [...this.waiting, ...uncut.map(([url]) => url)];
  }

  /** The traps that were cut short, largest first. Those of sibling pages are told as one. */
  get cutShort(): Omit<CrawlTrap, 'message'>[] {
    const unfetched = [...this.leftOut, ...[...this.suspects].filter(([, trap]) => trap.isCut)];
    const families = new Map<string, Omit<CrawlTrap, 'message'>>();
    const counted = new Set<Trap>();
    for (const [example, trap] of unfetched) {
      const { kind, family } = trap;
      const key = `${kind} ${family}`;
      const sum = families.get(key) ?? {
        kind,
        pattern: trap.pattern,
        fetched: 0,
        skipped: 0,
        example,
      };
      families.set(key, {
        ...sum,
        pattern: sum.pattern === trap.pattern ? sum.pattern : family,
        fetched: sum.fetched + (counted.has(trap) ? 0 : trap.fetched),
        skipped: sum.skipped + 1,
      });
      counted.add(trap);
    }
    return [...families.values()]
      .map((trap) => ({ ...trap, pattern: shortened(trap.pattern, 200) }))
      .sort((a, b) => b.skipped - a.skipped);
  }
}
