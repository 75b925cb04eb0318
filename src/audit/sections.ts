import { detached } from '../common/detached.ts';
import { groupBy } from '../common/group-by.ts';
import type { Section, Tally } from './report.ts';

const MAX_COUNTED = 5000;
const MAX_SHOWN = 50;
const OTHER = '(other)';

interface Count {
  urls: number;
  readonly blocked: number[];
}

/** The first folder of a URL that lies inside one; else `/`. */
export function folderOf(url: string): string {
  return /^[^/]*\/\/[^/?#]*(\/[^/?#]+\/)[^?#]/.exec(url)?.[1] ?? '/';
}

/** `/shop/`, for the page at `/shop/` itself. */
const ownFolderOf = (url: string) => /^[^/]*\/\/[^/?#]*(\/[^/?#]+\/)/.exec(url)?.[1];

const hasRoom = (counts: Map<string, Count>, name: string) =>
  counts.size < MAX_COUNTED || counts.has(name);

type Rows = readonly { allowed: boolean | null }[];

/** Open and blocked URLs, by section and crawler. */
export class Sections {
  private readonly inside = new Map<string, Count>();
  /** Pages such as `/shop/` and `/about/`. Each heads a section, if other pages lie inside it. */
  private readonly heads = new Map<string, Count>();
  private readonly agents: readonly string[];

  constructor(agents: readonly string[]) {
    this.agents = agents;
  }

  add(section: string, url: string, rows: Rows): void {
    const folder = section === '/' ? ownFolderOf(url) : undefined;
    if (folder && this.inside.has(folder)) this.count(this.inside, folder, rows);
    else if (folder && hasRoom(this.heads, folder)) this.count(this.heads, folder, rows);
    else this.count(this.inside, hasRoom(this.inside, section) ? section : OTHER, rows);
  }

  private count(counts: Map<string, Count>, name: string, rows: Rows): void {
    let count = counts.get(name);
    if (!count) {
      count = { urls: 0, blocked: this.agents.map(() => 0) };
      counts.set(detached(name), count);
    }
    count.urls++;
    const { blocked } = count;
    rows.forEach(({ allowed }, index) => {
      if (!allowed) blocked[index] = (blocked[index] ?? 0) + 1;
    });
  }

  get totals(): Tally {
    return this.sum([...this.inside.values(), ...this.heads.values()]);
  }

  get largest(): Section[] {
    const parts = groupBy([...this.inside, ...this.heads], ([name]) =>
      this.inside.has(name) ? name : '/',
    );
    const all = [...parts].map(([name, counts]) => ({
      name,
      ...this.sum(counts.map(([, count]) => count)),
    }));
    const shown = sectionsToShow(all, this.totals, MAX_SHOWN);
    const rest = all.filter((section) => !shown.includes(section));
    return rest.length > 0 ? [...shown, { name: OTHER, ...this.sum(rest) }] : shown;
  }

  private sum(counts: readonly Omit<Tally, 'open'>[]): Tally {
    const total = (of: (count: Omit<Tally, 'open'>) => number) =>
      counts.reduce((sum, each) => sum + of(each), 0);
    const urls = total((count) => count.urls);
    const blocked = this.agents.map((_, index) => total((count) => count.blocked[index] ?? 0));
    return { urls, open: blocked.map((count) => urls - count), blocked };
  }
}

/** Largest first. Past `most`, a section with blocked URLs displaces a larger one with none. */
export function sectionsToShow(all: readonly Section[], { open }: Tally, most: number): Section[] {
  // A crawler that is shut out of the whole site sets no section apart.
  const firstBlocked = ({ blocked }: Section) => {
    const index = blocked.findIndex((count, agent) => count > 0 && open[agent] !== 0);
    return index < 0 ? blocked.length : index;
  };
  return all
    .filter(({ name }) => name !== OTHER)
    .sort((a, b) => firstBlocked(a) - firstBlocked(b) || b.urls - a.urls)
    .slice(0, most)
    .sort((a, b) => b.urls - a.urls);
}
