import { tidySum } from '../analysis/url-weights.ts';
import { groupBy } from '../common/group-by.ts';
import { PackedNumbers } from '../common/packed.ts';
import { isSearchEngine } from './engines.ts';
import { type Amount, conclusion } from './messages.ts';
import type { Plan } from './options.ts';
import type { Case, ListedTraffic } from './report.ts';

type Block = Pick<Case, 'agents' | 'change'>;

/** How a crawler is kept from a listed URL. Of two ways the higher counts, so that none counts twice. */
const REDIRECT_NEWLY_BLOCKED = 1;
const NEWLY_BLOCKED = 2;
const REDIRECT_BLOCKED = 3;
const BLOCKED = 4;

/** Whether it is over a quarter of any kind of weight, which no verdict may pass over. */
export const isMuch = ({ weights }: Amount): boolean =>
  weights.some(({ weight, total }) => weight > total / 4);

/** Adds up the listed URLs that each crawler cannot reach, with every kind of weight. */
export class TrafficAtRisk {
  private readonly plan: Plan;
  private readonly judged = new PackedNumbers(Uint8Array);
  private readonly unstaged = new Set<number | undefined>();
  /** For each crawler, how it is kept from each listed URL. */
  private readonly ways: Map<string, PackedNumbers>;

  constructor(plan: Plan) {
    this.plan = plan;
    this.ways = new Map(plan.agents.map((agent) => [agent, new PackedNumbers(Uint8Array)]));
  }

  /** With a draft, call it only for URLs that the draft judges. Nothing is said of the others. */
  noteJudged(id: number): void {
    this.judged.set(id, 1);
  }

  noteBlock(id: number, block: Block): void {
    this.note(id, block, block.change === 'new' ? NEWLY_BLOCKED : BLOCKED);
  }

  /** The URL redirects into the block. */
  noteRedirect(url: string, block: Block): void {
    const id = this.plan.list.find(url);
    if (id === undefined) return;
    this.note(id, block, block.change === 'new' ? REDIRECT_NEWLY_BLOCKED : REDIRECT_BLOCKED);
  }

  /** The draft leaves the URL open, but it did not load on staging. */
  noteUnstaged(url: string): void {
    this.unstaged.add(this.plan.list.find(url));
  }

  private note(id: number, { agents, change }: Block, way: number): void {
    if (change === 'fixed') return;
    for (const agent of agents) {
      const ways = this.ways.get(agent);
      ways?.set(id, Math.max(way, ways.at(id)));
    }
  }

  /** The listed URLs that were not judged, out of the whole list. */
  get leftOut(): Amount {
    return this.partOfList((id) => !this.judged.at(id));
  }

  /** The listed URLs that were not fetched to their end, out of the whole list. */
  get unseen(): Amount {
    return this.partOfList((id) => !this.plan.list.wasRequested(id));
  }

  partOfList(isCounted: (id: number) => boolean): Amount {
    return this.amountOf(
      isCounted,
      this.amountOf(() => true),
    );
  }

  /** Nothing if no list has a weight. `isComparing` says that blocks are marked as new or not. */
  summary(isComparing: boolean): ListedTraffic | undefined {
    const whole = this.amountOf((id) => this.judged.at(id) === 1);
    const [first] = whole.weights;
    if (!first || whole.urls === 0) return undefined;
    const losses = [...this.ways].map(([agent, ways]) => {
      const keptBy = (...some: number[]) =>
        this.amountOf((id) => some.includes(ways.at(id)) && this.judged.at(id) === 1, whole);
      return { agent, keptBy };
    });
    const lead = losses.find(({ agent }) => /^googlebot$/i.test(agent)) ?? losses[0];
    if (!lead) return undefined;
    const [direct, redirected] = isComparing
      ? [NEWLY_BLOCKED, REDIRECT_NEWLY_BLOCKED]
      : [BLOCKED, REDIRECT_BLOCKED];
    const others = losses.filter((it) => it !== lead && isSearchEngine(it.agent));
    const amounts = [lead, ...others].map(({ agent, keptBy }) => ({
      agent,
      lost: keptBy(direct, redirected),
      byRule: keptBy(direct),
    }));
    // Engines that fare as the first crawler does need no sentence of their own.
    const reported = [
      ...groupBy(amounts, ({ lost, byRule }) => JSON.stringify([lost, byRule])).values(),
    ].map((alike, place) => ({
      ...alike[0],
      agents: place === 0 ? [lead.agent] : alike.map(({ agent }) => agent),
    }));
    const { message } = conclusion('traffic', {
      isComparing,
      lead: lead.agent,
      judged: whole.urls,
      losses: reported.filter(({ lost }) => lost.urls > 0),
      already: isComparing ? lead.keptBy(BLOCKED, REDIRECT_BLOCKED) : undefined,
      leftOut: this.leftOut,
      unstaged: this.amountOf((id) => this.unstaged.has(id), whole),
    });
    const blocked = losses.map(({ agent, keptBy }) => {
      const { urls, weights } = keptBy(BLOCKED, NEWLY_BLOCKED, REDIRECT_BLOCKED, redirected);
      return { agent, urls, weight: weights[0]?.weight ?? 0 };
    });
    return { column: first.column, urls: whole.urls, total: first.weight, blocked, message };
  }

  private amountOf(isCounted: (id: number) => boolean, whole?: Amount): Amount {
    const { list } = this.plan;
    const sums = list.weights.columns.map((all) => ({ all, sum: 0 }));
    let urls = 0;
    for (let id = 0; id < list.urls.size; id++) {
      if (!isCounted(id)) continue;
      urls++;
      for (const each of sums) each.sum += each.all.at(id);
    }
    const weights = sums.map(({ all: { column }, sum }, index) => {
      const weight = tidySum(sum);
      return { column, weight, total: whole?.weights[index]?.weight ?? weight };
    });
    return { urls, weights };
  }
}
