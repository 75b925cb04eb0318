import { detached } from '../common/detached.ts';

const MAX_STRATA = 200;

interface Stratum {
  /** The URLs with the lowest hashes so far. */
  kept: Map<string, number>;
  /** No URL with a higher hash can be drawn. */
  ceiling: number;
  size: number;
}

/** FNV-1a, with a final mix so that neighbouring URLs land far apart. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0;
}

/** Picks pages from every stratum in turn. The same sitemaps always give the same pages. */
export class Sample {
  private readonly size: number;
  private readonly strata = new Map<string, Stratum>();

  constructor(size: number) {
    this.size = size;
  }

  offer(url: string, stratumName: string): void {
    const hasRoom = this.strata.size < MAX_STRATA || this.strata.has(stratumName);
    const name = hasRoom ? stratumName : '';
    let stratum = this.strata.get(name);
    if (!stratum) {
      stratum = { kept: new Map(), ceiling: Number.POSITIVE_INFINITY, size: 0 };
      this.strata.set(detached(name), stratum);
    }
    stratum.size++;
    const hash = hashOf(url);
    if (hash > stratum.ceiling) return;
    stratum.kept.set(detached(url), hash);
    if (stratum.kept.size < 2 * this.size) return;
    const lowest = this.lowestOf(stratum);
    stratum.kept = new Map(lowest);
    stratum.ceiling = lowest.at(-1)?.[1] ?? 0;
  }

  /** Larger strata come first in each round. */
  draw(): string[] {
    const strata = [...this.strata].sort(([x, a], [y, b]) => b.size - a.size || (x < y ? -1 : 1));
    const ranked = strata.flatMap(([, stratum]) =>
      this.lowestOf(stratum).map(([url], round) => ({ url, round })),
    );
    ranked.sort((a, b) => a.round - b.round);
    return ranked.slice(0, this.size).map(({ url }) => url);
  }

  private lowestOf({ kept }: Stratum): [string, number][] {
    return [...kept].sort(([, a], [, b]) => a - b).slice(0, this.size);
  }
}
