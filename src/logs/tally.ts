import type { Crawler } from '../crawlers/crawler.ts';
import { type CompiledRule, ruleLineOf } from '../match/internal.ts';
import { MAX_PAGES, Timeline } from './pace.ts';
import type { DraftChange, LogCrawler, LogExample, LogPace } from './report.ts';

export const MAX_DRAFT_CHANGES = 10_000;
const MAX_EXAMPLES = 3;
// Past this many tries, a crawler that keeps to one URL no longer costs a look at each request.
const MAX_EXAMPLE_TRIES = 1000;

/** What all tallies together may still keep. */
export const newBudget = () => ({ pages: MAX_PAGES, changes: MAX_DRAFT_CHANGES });
export type Budget = ReturnType<typeof newBudget>;

export const wantsExample = (examples: readonly LogExample[], requests: number): boolean =>
  examples.length < MAX_EXAMPLES && requests <= MAX_EXAMPLE_TRIES;

export function addExample(examples: LogExample[], example: LogExample): void {
  if (!examples.some(({ url }) => url === example.url)) examples.push(example);
}

/** What one crawler did. */
export class Tally {
  requests = 0;
  robotsTxt = 0;
  broke = 0;
  readonly examples: LogExample[] = [];
  readonly timeline: Timeline | undefined;
  private cutOff = 0;
  private opened = 0;
  /** By the draft's line for what is cut off, and by minus today's for what is opened. */
  private readonly changes = new Map<number, DraftChange>();
  private readonly name: string;
  private readonly crawler: Crawler | undefined;
  private readonly delay: number;
  private readonly budget: Budget;

  constructor(
    name: string,
    crawler: Crawler | undefined,
    delay: number | undefined,
    budget: Budget,
  ) {
    this.name = name;
    this.crawler = crawler;
    this.budget = budget;
    this.delay = Math.min(delay ?? 0, crawler?.maxCrawlDelay ?? Number.POSITIVE_INFINITY);
    this.timeline = this.delay >= 1 ? new Timeline(budget) : undefined;
  }

  /** Counts a request that the rule blocks, in only one of the two files. */
  addChange(change: DraftChange['change'], rule: CompiledRule): DraftChange | undefined {
    if (change === 'cut-off') this.cutOff++;
    else this.opened++;
    const key = change === 'cut-off' ? rule.line : -rule.line;
    let listed = this.changes.get(key);
    if (!listed) {
      if (--this.budget.changes < 0) return undefined;
      listed = { change, rule: ruleLineOf(rule), requests: 0, examples: [] };
      this.changes.set(key, listed);
    }
    listed.requests++;
    return listed;
  }

  result(hasDraft: boolean): LogCrawler {
    const { name, crawler, requests, robotsTxt, broke, examples, cutOff, opened } = this;
    const changes = [...this.changes.values()].sort(
      (a, b) => b.requests - a.requests || a.rule.line - b.rule.line,
    );
    return {
      name,
      known: crawler !== undefined,
      obeys: crawler?.obeys ?? 'unknown',
      requests,
      robotsTxt,
      broke,
      examples,
      pace: this.pace(),
      draft: hasDraft ? { cutOff, opened, changes } : undefined,
    };
  }

  private pace(): LogPace | null {
    if (this.delay === 0) return null;
    return {
      crawlDelay: this.delay,
      heeds: this.crawler?.crawlDelay ?? 'unknown',
      tooSoon: this.timeline?.tooSoon(this.delay) ?? null,
      complete: this.timeline?.complete ?? true,
    };
  }
}
