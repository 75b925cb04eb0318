import { GRAVITY } from '../lint/lint.ts';
import { CaseGroup } from './case-group.ts';
import { countsUrls, isLintId, kindOf, messageOf } from './kinds.ts';
import { type DeclineReason, detail, gap } from './messages.ts';
import type { Plan } from './options.ts';
import { worstFirst } from './rank.ts';
import type { AuditReport, Case, Finding, Gap } from './report.ts';
import { SeenUrls } from './seen-urls.ts';
import { TrafficAtRisk } from './traffic.ts';
import { keyOf } from './url-key.ts';

const MAX_GAPS = 100;

/** With these the audit has done all that it may, so they leave no failure behind. */
const LIMITS_OF_PERMISSION = new Set<DeclineReason['code']>([
  'closed-by-rule',
  'closed-by-outage',
  'private-site',
]);

type Unchecked = Omit<Gap, 'failed'>;

const groupName = (id: Case['id'], { severity, change }: Case) => `${id} ${severity} ${change}`;

/** Gathers cases into findings, and notes what was not checked. It keeps few of the URLs. */
export class Findings {
  /** Whether a draft is compared with the live file, so that every case has a `change`. */
  isComparing = false;
  readonly seen: SeenUrls;
  readonly traffic: TrafficAtRisk;
  private readonly groups = new Map<string, CaseGroup>();
  private readonly gaps = new Map<string, Gap>();
  private readonly plan: Plan;
  private readonly home: string;
  private unsent: Case[] = [];
  /** The list may add crawlers to the case of an indexable page, so these are sent last. */
  private readonly indexable = new Map<string, Case>();
  /** New blocks of pages and links, which a more specific finding may yet take. */
  private readonly waiting: (Case & { url: string })[] = [];

  constructor(plan: Plan) {
    this.plan = plan;
    this.seen = new SeenUrls(plan);
    this.traffic = new TrafficAtRisk(plan);
    this.home = `${plan.liveOrigin}/`;
  }

  /** A case may be added any number of times. */
  add(found: Case): void {
    const { id, severity, change, url } = found;
    if (id === 'redirect-blocked' && url) this.traffic.noteRedirect(url, found);
    // Harmless links, such as facets, may be too many to hold.
    const isLinkToHold =
      id === 'link-blocked' &&
      (severity !== 'info' || this.plan.list.find(url ?? '') !== undefined);
    const mayBeTaken = change === 'new' && (id === 'page-blocked' || isLinkToHold);
    if (mayBeTaken && url) this.waiting.push({ ...found, url });
    else this.count(found, false);
  }

  /** For a long run of distinct URLs, each with its cases together. It need not remember them. */
  addDistinct(found: Case): void {
    this.count(found, true);
  }

  /**
   * Call it once, after the last case. A URL that the draft newly blocks is one finding's: that of
   * an indexable page, else that of a listed page or the home page, and else that of a link.
   */
  settle(): void {
    const isLink = ({ id }: Case) => id === 'link-blocked';
    for (const found of this.waiting) if (!isLink(found)) this.count(found, false);
    for (const found of this.waiting.filter(isLink)) {
      const key = keyOf(found.url, this.plan);
      // The list's URLs are not remembered, but each was judged as its link was.
      const isListed = this.plan.list.find(key) !== undefined;
      const takers = [...this.groups.values()].filter(
        (group) =>
          group.first.change === 'new' &&
          GRAVITY[group.first.severity] >= GRAVITY[found.severity] &&
          (group.first.id === 'page-blocked' || group.first.id === 'page-newly-blocked') &&
          (isListed || group.has(key)),
      );
      for (const group of takers) group.addLinks(found, key);
      if (takers.length === 0) this.count(found, false);
    }
    for (const found of this.indexable.values()) this.unsent.push(found);
  }

  hasError(id: Case['id']): boolean {
    return [...this.groups.values()].some(
      ({ first }) => first.id === id && first.severity === 'error',
    );
  }

  isHome(url: string): boolean {
    return keyOf(url, this.plan) === this.home;
  }

  private count(given: Case, comesOnce: boolean): void {
    const found: Case =
      this.isComparing && !given.change ? { ...given, change: 'existing' } : given;
    const { change, url } = found;
    const key = url !== undefined && countsUrls(found.id) ? keyOf(url, this.plan) : undefined;
    if (this.isOnlyTheOutage(found, key)) return;
    const isIndexable =
      found.id === 'page-blocked' &&
      key !== undefined &&
      this.groups.get(groupName('page-newly-blocked', found))?.has(key);
    if (isIndexable) {
      this.count({ ...found, id: 'page-newly-blocked' }, false);
      return;
    }
    let group = this.groups.get(groupName(found.id, found));
    if (!group) {
      group = new CaseGroup(found, this.seen);
      this.groups.set(groupName(found.id, found), group);
    }
    const isHome = key === this.home;
    // The home page is checked for its own sake too, so it may come again.
    const weight = key === undefined ? 0 : this.plan.list.weightOf(key);
    const subject = { key, weight, isHome, comesOnce: comesOnce && !isHome };
    if (!group.add(found, subject) || !this.plan.onCases || change === 'fixed') return;
    if (found.id === 'page-newly-blocked') this.holdIndexable(found, key);
    else this.unsent.push(found);
  }

  private holdIndexable(found: Case, key: string | undefined): void {
    const name = `${found.severity} ${found.rule?.line} ${key}`;
    const first = this.indexable.get(name) ?? found;
    this.indexable.set(name, {
      ...first,
      agents: [...new Set([...first.agents, ...found.agents])],
    });
  }

  /** While the file is down no rule blocks anything, and there is one thing to repair. */
  private isOnlyTheOutage({ id, rule }: Case, key = ''): boolean {
    const isBlockedByNoRule = !rule && id.endsWith('-blocked') && key.startsWith(this.home);
    return isBlockedByNoRule && this.hasError('file-unreachable');
  }

  get unsentCount(): number {
    return this.unsent.length;
  }

  /** Hands over the cases since the last call. */
  async flush(): Promise<void> {
    const cases = this.unsent;
    this.unsent = [];
    if (cases.length > 0) await this.plan.onCases?.(cases);
  }

  /** Notes something that the audit was not asked or allowed to check. */
  skipped(unchecked: Unchecked): void {
    this.addGap(unchecked, false);
  }

  /** Notes something that the audit tried to check, and could not. */
  failed(unchecked: Unchecked): void {
    this.addGap(unchecked, true);
  }

  /** Notes that `what` was not checked, and why. */
  declined(
    what: Unchecked,
    cause: DeclineReason,
    failed = !LIMITS_OF_PERMISSION.has(cause.code),
  ): void {
    const values = { what: what.code, ...what.values, ...cause.values };
    this.addGap(
      { code: cause.code, values, message: `${what.message}: ${cause.message}.` },
      failed,
    );
  }

  get notChecked(): Gap[] {
    return [...this.gaps.values()];
  }

  /** All of them, with those that a draft fixes. */
  worstFirst(sample: AuditReport['sample'], weight = 0): Finding[] {
    const findings = [...this.groups.values()].map((group) => this.findingOf(group, sample.pages));
    return worstFirst(findings, { urls: Math.max(sample.of, 1), weight });
  }

  private findingOf(group: CaseGroup, fetched: number): Finding {
    const { agents, list, crawl } = this.plan;
    const { first, hasHome } = group;
    const { id, severity, change } = first;
    const cases = group.summary(agents, list.column !== undefined && countsUrls(id));
    const { count } = cases;
    const heading = { id, severity, ...(change && { change }) };
    if (isLintId(id)) {
      const message = detail('first-lint', { first: first.detail });
      // A lone case is told in full by the message.
      return { ...heading, message, ...cases, ...(count === 1 && { examples: [] }) };
    }
    const { advice, seen } = kindOf(id);
    const message = messageOf(id, { count, hasHome, fetched, isCrawl: crawl > 0 });
    const isRest = id === 'page-blocked' && this.groups.has(groupName('page-newly-blocked', first));
    const isHarmless = change === 'fixed' || (severity === 'info' && id.endsWith('-blocked'));
    return {
      ...heading,
      message: isRest ? `${message} ${detail('rest-of-pages')}` : message,
      ...(advice && !isHarmless && { advice }),
      ...(hasHome && { home: true }),
      ...(seen && { sampled: fetched }),
      ...cases,
    };
  }

  private addGap(unchecked: Unchecked, failed: boolean): void {
    const kept = this.gaps.size < MAX_GAPS ? unchecked : gap('more-gaps');
    this.gaps.set(kept.message, {
      ...kept,
      failed: failed || !!this.gaps.get(kept.message)?.failed,
    });
  }
}
