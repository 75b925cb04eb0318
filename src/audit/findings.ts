import { CaseGroup } from './case-group.ts';
import { kindOf, messageOf } from './kinds.ts';
import { type DeclineReason, detail, gap } from './messages.ts';
import type { Plan } from './options.ts';
import { worstFirst } from './rank.ts';
import type { AuditReport, Case, Finding, Gap } from './report.ts';
import { keyOf } from './url-key.ts';

const MAX_GAPS = 100;

/** With these the audit has done all that it may, so they leave no failure behind. */
const LIMITS_OF_PERMISSION = new Set<DeclineReason['code']>([
  'closed-by-rule',
  'closed-by-outage',
  'private-site',
]);

type Unchecked = Omit<Gap, 'failed'>;

const isLint = (id: Case['id']): id is `lint/${string}` => id.startsWith('lint/');
const countsUrls = (id: Case['id']) => !isLint(id) && !kindOf(id).countsCases;

/** Gathers cases into findings, and notes what was not checked. It keeps few of the URLs. */
export class Findings {
  /** Whether a draft is compared with the live file, so that every case has a `change`. */
  isComparing = false;
  private readonly groups = new Map<string, CaseGroup>();
  private readonly gaps = new Map<string, Gap>();
  private readonly plan: Plan;
  private readonly home: string;
  private unsent: Case[] = [];

  constructor(plan: Plan) {
    this.plan = plan;
    this.home = `${plan.liveOrigin}/`;
  }

  /** A case may be added any number of times. */
  add(found: Case): void {
    this.count(found, false);
  }

  /** For a long run of distinct URLs, each with its cases together. It need not remember them. */
  addOnce(found: Case): void {
    this.count(found, true);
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
    const { id, severity, change, url } = found;
    const name = `${id} ${severity} ${change}`;
    let group = this.groups.get(name);
    if (!group) {
      group = new CaseGroup(found);
      this.groups.set(name, group);
    }
    const key = url !== undefined && countsUrls(id) ? keyOf(url, this.plan) : undefined;
    const isHome = key === this.home;
    // The home page is checked for its own sake too, so it may come again.
    const weight = key === undefined ? 0 : this.plan.list.weightOf(key);
    const subject = { key, weight, isHome, comesOnce: comesOnce && !isHome };
    if (group.add(found, subject) && this.plan.onCases && change !== 'fixed')
      this.unsent.push(found);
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
  worstFirst(sample: AuditReport['sample']): Finding[] {
    const findings = [...this.groups.values()].map((group) => this.findingOf(group, sample.pages));
    return worstFirst(findings, sample.of);
  }

  private findingOf(group: CaseGroup, fetched: number): Finding {
    const { agents, list, crawl } = this.plan;
    const { first, hasHome } = group;
    const { id, severity, change } = first;
    const cases = group.summary(agents, list.column !== undefined && countsUrls(id));
    const { count } = cases;
    const heading = { id, severity, ...(change && { change }) };
    if (isLint(id)) {
      const message = detail('first-lint', { first: first.detail });
      // A lone case is told in full by the message.
      return { ...heading, message, ...cases, ...(count === 1 && { examples: [] }) };
    }
    const { advice, seen } = kindOf(id);
    const isHarmless = change === 'fixed' || (severity === 'info' && id.endsWith('-blocked'));
    return {
      ...heading,
      message: messageOf(id, { count, hasHome, fetched, isCrawl: crawl > 0 }),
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
