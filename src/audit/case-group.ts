import { tidySum } from '../analysis/url-weights.ts';
import { detached } from '../common/detached.ts';
import { memoized } from '../common/memoized.ts';
import { PackedNumbers } from '../common/packed.ts';
import type { Case, Example, Finding, RuleCount } from './report.ts';
import type { SeenUrls } from './seen-urls.ts';

const MAX_EXAMPLES = 20;
/** So that one rule with thousands of cases leaves room for the others. */
const EXAMPLES_OF_ONE_RULE = 5;
const MAX_RULES = 100;
const MAX_LINKING_PAGES = 5;

/** What a case is about, and what that is worth. */
export interface Subject {
  /** Absent if the case is not a URL. */
  readonly key: string | undefined;
  readonly weight: number;
  readonly isHome: boolean;
  /** No earlier case has this key, but for those just before this one. */
  readonly comesOnce: boolean;
}

interface Kept {
  readonly subject: Subject;
  example: Example;
}

/** The cases that one rule decides, or that none does. */
interface Cause extends Pick<Example, 'rule' | 'file'> {
  count: number;
  weight: number;
  /** From 1. */
  readonly id: number;
  /** The numbers of its URLs that another cause had first. */
  readonly shared: Set<number>;
  /** The worst first. */
  readonly kept: Kept[];
}

/** The cases of one kind, severity and change. Each URL counts once: in all, by crawler and by rule. */
export class CaseGroup {
  readonly first: Case;
  hasHome = false;
  private count = 0;
  private weight = 0;
  private readonly counts = new Map<string, number>();
  private readonly causes = new Map<string | number, Cause>();
  /** Numbers the URLs, which it keeps for all groups. */
  private readonly urls: SeenUrls;
  /** For each crawler, a bit for each of `urls`. */
  private readonly countedFor = memoized((_agent: string) => new PackedNumbers(Int32Array));
  /** For each of `urls`, the id of its first cause. Few have a second. */
  private readonly firstCauses = new PackedNumbers(Int32Array);
  private lastKey: string | undefined;

  constructor(first: Case, urls: SeenUrls) {
    this.urls = urls;
    this.first = first;
  }

  /** Gives whether the case told anything new. */
  add(found: Case, subject: Subject): boolean {
    const { key, weight, isHome, comesOnce } = subject;
    const number = key === undefined || comesOnce ? undefined : this.urls.numberOf(key);
    const isNewUrl = comesOnce
      ? key !== this.lastKey
      : number === undefined || this.firstCauses.at(number) === 0;
    if (comesOnce) this.lastKey = key;
    if (isNewUrl) {
      this.count++;
      this.weight += weight;
      this.hasHome ||= isHome;
    }
    let isNews = isNewUrl;
    for (const agent of found.agents) {
      if (number !== undefined && !setBit(this.countedFor(agent), number)) continue;
      this.counts.set(agent, (this.counts.get(agent) ?? 0) + 1);
      isNews = true;
    }
    const { rule, file } = found;
    const place = file ? `${file} ${rule?.line}` : (rule?.line ?? 0);
    let cause = this.causes.get(place);
    if (!cause) {
      cause = {
        ...(rule && { rule }),
        ...(file && { file }),
        count: 0,
        weight: 0,
        id: this.causes.size + 1,
        shared: new Set(),
        kept: [],
      };
      this.causes.set(place, cause);
    }
    if (number === undefined || this.isNewTo(cause, number)) {
      cause.count++;
      cause.weight += weight;
      keepIfAmongWorst(cause.kept, found, subject);
    } else addLinks(cause.kept, found, key);
    return isNews;
  }

  /** It does not know the URLs that came once. */
  has(key: string): boolean {
    return this.firstCauses.at(this.urls.numberOf(key)) !== 0;
  }

  /** Gives the URL's example the pages that link to it, and counts nothing. */
  addLinks(found: Case, key: string): void {
    for (const { kept } of this.causes.values()) addLinks(kept, found, key);
  }

  private isNewTo({ id, shared }: Cause, number: number): boolean {
    const first = this.firstCauses.at(number);
    if (first === id || shared.has(number)) return false;
    if (first === 0) this.firstCauses.set(number, id);
    else shared.add(number);
    return true;
  }

  /** `order` is that of the crawlers. */
  summary(order: readonly string[], isWeighed: boolean) {
    const placeOf = (agent: string) =>
      order.includes(agent) ? order.indexOf(agent) : order.length;
    const counts = [...this.counts]
      .map(([agent, count]) => ({ agent, count }))
      .sort((a, b) => placeOf(a.agent) - placeOf(b.agent));
    const causes = [...this.causes.values()].sort(
      (a, b) => b.weight - a.weight || b.count - a.count,
    );
    const rules = causes.flatMap(({ rule, file, count, weight }): RuleCount[] =>
      rule
        ? [{ rule, ...(file && { file }), count, ...(isWeighed && { weight: tidySum(weight) }) }]
        : [],
    );
    return {
      agents: counts.map(({ agent }) => agent),
      count: this.count,
      counts,
      rules: rules.slice(0, MAX_RULES),
      ...(isWeighed && { weight: tidySum(this.weight) }),
      examples: examplesOf(causes),
    } satisfies Partial<Finding>;
  }
}

/** Gives whether the bit was clear. */
function setBit(bits: PackedNumbers, index: number): boolean {
  const [word, bit] = [bits.at(index >> 5), 1 << (index & 31)];
  bits.set(index >> 5, word | bit);
  return (word & bit) === 0;
}

function keepIfAmongWorst(kept: Kept[], found: Case, subject: Subject): void {
  const { url, detail, rule, file, linkedFrom, linkCount } = found;
  const { key, weight, isHome } = subject;
  const isWorseThan = (other: Kept) =>
    (Number(isHome) - Number(other.subject.isHome) ||
      weight - other.subject.weight ||
      (linkCount ?? 0) - (other.example.linkCount ?? 0)) > 0;
  const last = kept[MAX_EXAMPLES - 1];
  if (last && !isWorseThan(last)) return;
  const example = {
    ...(url && { url: detached(url) }),
    ...(detail && { detail }),
    ...(rule && { rule }),
    ...(file && { file }),
    ...(weight > 0 && { weight }),
    ...(linkedFrom && { linkedFrom: linkedFrom.map(detached) }),
    ...(linkCount !== undefined && { linkCount }),
  };
  const place = kept.findIndex(isWorseThan);
  const entry = { subject: { ...subject, key: key && detached(key) }, example };
  kept.splice(place < 0 ? kept.length : place, 0, entry);
  kept.splice(MAX_EXAMPLES);
}

/** A URL that a sitemap named may be found again on pages. */
function addLinks(kept: Kept[], { linkedFrom, linkCount = 0 }: Case, key: Subject['key']): void {
  const known = linkedFrom && kept.find(({ subject }) => subject.key === key);
  if (!known) return;
  const pages = [...new Set([...linkedFrom, ...(known.example.linkedFrom ?? [])])];
  known.example = {
    ...known.example,
    linkedFrom: pages.slice(0, MAX_LINKING_PAGES).map(detached),
    linkCount: Math.max(linkCount, known.example.linkCount ?? 0, pages.length),
  };
}

/** The home page, then a few of each rule from the largest down, and then more while there is room. */
function examplesOf(causes: readonly Cause[]): Example[] {
  const leading = causes.flatMap(({ kept }) => kept.slice(0, EXAMPLES_OF_ONE_RULE));
  const ranked = [
    ...leading.filter(({ subject }) => subject.isHome),
    ...leading,
    ...causes.flatMap(({ kept }) => kept.slice(EXAMPLES_OF_ONE_RULE)),
  ];
  const distinct = new Map<unknown, Example>();
  for (const { subject, example } of ranked) {
    if (!distinct.has(subject.key ?? example)) distinct.set(subject.key ?? example, example);
  }
  return [...distinct.values()].slice(0, MAX_EXAMPLES);
}
