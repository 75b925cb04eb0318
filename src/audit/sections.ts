import { detached } from '../common/detached.ts';
import type { Section, Tally } from './report.ts';

const MAX_COUNTED = 5000;
const MAX_SHOWN = 50;
const OTHER = '(other)';

interface Count {
  urls: number;
  readonly blocked: number[];
}

/** The first folder of a URL of the site; `/` for a page at the top, with or without a final slash. */
export function folderOf(url: string): string {
  return /^[^/]*\/\/[^/?#]*(\/[^/?#]+\/)[^?#]/.exec(url)?.[1] ?? '/';
}

/** Open and blocked URLs, by section and crawler. */
export class Sections {
  private readonly counts = new Map<string, Count>();
  private readonly agents: readonly string[];

  constructor(agents: readonly string[]) {
    this.agents = agents;
  }

  add(section: string, rows: readonly { allowed: boolean | null }[]): void {
    const hasRoom = this.counts.size < MAX_COUNTED || this.counts.has(section);
    const name = hasRoom ? section : OTHER;
    let count = this.counts.get(name);
    if (!count) {
      count = { urls: 0, blocked: this.agents.map(() => 0) };
      this.counts.set(detached(name), count);
    }
    count.urls++;
    const { blocked } = count;
    rows.forEach(({ allowed }, index) => {
      if (!allowed) blocked[index] = (blocked[index] ?? 0) + 1;
    });
  }

  get totals(): Tally {
    return this.sum([...this.counts.values()]);
  }

  get largest(): Section[] {
    const named = [...this.counts].filter(([name]) => name !== OTHER);
    const shown = new Map(named.sort(([, a], [, b]) => b.urls - a.urls).slice(0, MAX_SHOWN));
    const rest = [...this.counts].filter(([name]) => !shown.has(name)).map(([, count]) => count);
    const sections = [...shown].map(([name, count]) => ({ name, ...this.sum([count]) }));
    return rest.length > 0 ? [...sections, { name: OTHER, ...this.sum(rest) }] : sections;
  }

  private sum(counts: Count[]): Tally {
    const total = (of: (count: Count) => number) => counts.reduce((sum, each) => sum + of(each), 0);
    const urls = total((count) => count.urls);
    const blocked = this.agents.map((_, index) => total((count) => count.blocked[index] ?? 0));
    return { urls, open: blocked.map((count) => urls - count), blocked };
  }
}
