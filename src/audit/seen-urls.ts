import type { UrlTally } from '../analysis/url-tally.ts';
import { DistinctTexts } from '../common/distinct-texts.ts';
import { PackedNumbers } from '../common/packed.ts';
import type { Plan } from './options.ts';
import { keyOf } from './url-key.ts';

/** One bit for each thing that is done once for a URL. */
const USES = { sitemap: 1, alternate: 2, rules: 4 };

/** Remembers what each URL has been counted for. There may be millions, so each is kept once. */
export class SeenUrls {
  private readonly plan: Plan;
  private readonly scope: string;
  private readonly tally: UrlTally | undefined;
  private readonly urls = new DistinctTexts();
  private readonly uses = new PackedNumbers(Int32Array);
  private last = { url: '', number: 0 };

  /** A draft's `tally` keeps the URLs of its site anyway, and so numbers them for us. */
  constructor(plan: Plan, tally: UrlTally | undefined) {
    this.plan = plan;
    this.scope = `${plan.liveOrigin}/`;
    this.tally = tally;
  }

  has(use: keyof typeof USES, url: string): boolean {
    return (this.uses.at(this.numberOf(keyOf(url, this.plan))) & USES[use]) !== 0;
  }

  isFirst(use: keyof typeof USES, url: string): boolean {
    if (url !== this.last.url) this.last = { url, number: this.numberOf(keyOf(url, this.plan)) };
    const { number } = this.last;
    const uses = this.uses.at(number);
    this.uses.set(number, uses | USES[use]);
    return (uses & USES[use]) === 0;
  }

  /** The tally's numbers are made odd, and our own even. */
  private numberOf(key: string): number {
    const { tally, scope } = this;
    if (tally && key.startsWith(scope)) return 2 * tally.add(key, scope) + 1;
    return 2 * this.urls.numberOf(key, key, scope);
  }
}
