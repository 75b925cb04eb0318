import { DistinctTexts } from '../common/distinct-texts.ts';
import { PackedNumbers } from '../common/packed.ts';
import type { Plan } from './options.ts';
import { keyOf } from './url-key.ts';

/** One bit for each thing that is done once for a URL. */
const USES = { sitemap: 1, rules: 2 };

/** Remembers what each URL has been counted for. There may be millions, so each is kept once. */
export class SeenUrls {
  private readonly plan: Plan;
  /** Listed URLs have their numbers from the list. These are numbered after them. */
  private readonly unlisted = new DistinctTexts();
  private readonly uses = new PackedNumbers(Uint8Array);
  private last = { url: '', number: 0 };

  constructor(plan: Plan) {
    this.plan = plan;
  }

  has(use: keyof typeof USES, url: string): boolean {
    return (this.uses.at(this.numberOf(url)) & USES[use]) !== 0;
  }

  isFirst(use: keyof typeof USES, url: string): boolean {
    const number = this.numberOf(url);
    const uses = this.uses.at(number);
    this.uses.set(number, uses | USES[use]);
    return (uses & USES[use]) === 0;
  }

  numberOf(url: string): number {
    if (url === this.last.url) return this.last.number;
    const { list, liveOrigin } = this.plan;
    const key = keyOf(url, this.plan);
    const number =
      list.find(key) ?? list.urls.size + this.unlisted.numberOf(key, key, `${liveOrigin}/`);
    this.last = { url, number };
    return number;
  }
}
