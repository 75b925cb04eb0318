import type { PageList } from './page-list.ts';

/**
 * Measures pages against the traffic of those that answered. Only the heaviest of a long list are
 * fetched, so a share of the whole list would understate a fault that they all have.
 */
export class TrafficShare {
  private readonly list: PageList;
  /** Numbers in the list. */
  private readonly answered = new Set<number>();

  constructor(list: PageList) {
    this.list = list;
  }

  noteAnswer(url: string): void {
    const id = this.list.find(url);
    if (id !== undefined) this.answered.add(id);
  }

  /** Whether a list gives the URL a weight, even one of 0. */
  isWeighed(url: string): boolean {
    const id = this.list.find(url);
    return id !== undefined && this.list.weights.columns.some((column) => column.has(id));
  }

  /** The pages' largest share of any kind of weight, from 0 to 1. */
  of(pages: Iterable<{ readonly url: string }>): number {
    const ids = new Set([...pages].flatMap(({ url }) => this.list.find(url) ?? []));
    const shares = this.list.weights.columns.map((column) => {
      const sumOf = (some: Set<number>) => [...some].reduce((sum, id) => sum + column.at(id), 0);
      const part = sumOf(ids);
      return part > 0 ? part / sumOf(this.answered) : 0;
    });
    return Math.max(0, ...shares);
  }
}
