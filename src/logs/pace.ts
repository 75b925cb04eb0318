const PAGE_SECONDS = 4096;
/** 32 MB of bits: eight years, shared among the crawlers that have a Crawl-delay. */
export const MAX_PAGES = 65_536;

/** The seconds in which one crawler made requests, a bit for each, so their order cannot matter. */
export class Timeline {
  complete = true;
  private readonly pages = new Map<number, Uint8Array>();
  private readonly budget: { pages: number };
  private repeats = 0;

  constructor(budget: { pages: number }) {
    this.budget = budget;
  }

  add(time: number): void {
    const number = Math.floor(time / PAGE_SECONDS);
    const page = this.pages.get(number) ?? this.addPage(number);
    if (!page) return;
    const second = time - number * PAGE_SECONDS;
    const bits = page[second >> 3] ?? 0;
    const bit = 1 << (second & 7);
    if (bits & bit) this.repeats++;
    page[second >> 3] = bits | bit;
  }

  /**
   * The requests that surely followed another within `delay`, which is a second or more. Stamps
   * that are n seconds apart may stand for nearly n + 1.
   */
  tooSoon(delay: number): number {
    let count = this.repeats;
    let previous = Number.NEGATIVE_INFINITY;
    for (const [number, page] of [...this.pages].sort(([a], [b]) => a - b)) {
      page.forEach((bits, at) => {
        for (let bit = 0; bits >> bit !== 0; bit++) {
          if (((bits >> bit) & 1) === 0) continue;
          const time = number * PAGE_SECONDS + at * 8 + bit;
          if (time - previous + 1 <= delay) count++;
          previous = time;
        }
      });
    }
    return count;
  }

  private addPage(number: number): Uint8Array | undefined {
    if (this.budget.pages === 0) {
      this.complete = false;
      return undefined;
    }
    this.budget.pages--;
    const page = new Uint8Array(PAGE_SECONDS / 8);
    this.pages.set(number, page);
    return page;
  }
}
