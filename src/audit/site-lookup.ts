import { originOf } from '../match/url.ts';
import type { AuditContext } from './context.ts';
import type { SiteRules } from './judge.ts';
import { type DeclineReason, gap } from './messages.ts';
import { Declined } from './requests.ts';

/** Finds the rules for each of a long run of URLs, and counts those that it finds none for. */
export class SiteLookup {
  private readonly context: AuditContext;
  private readonly unjudged = new Map<string, { reason: DeclineReason; count: number }>();
  private last: { prefix: string; rules: SiteRules } | undefined;

  constructor(context: AuditContext) {
    this.context = context;
  }

  /** The rules of the URL before, if they are this one's too. It saves an `await` for most URLs. */
  known(url: string): SiteRules | undefined {
    return this.last && url.startsWith(this.last.prefix) ? this.last.rules : undefined;
  }

  /** Throws a `UrlError`. */
  async find(url: string): Promise<SiteRules | undefined> {
    const origin = originOf(url);
    const rules = await this.context.judge.rulesOf(origin);
    if (rules instanceof Declined) {
      const count = (this.unjudged.get(rules.message)?.count ?? 0) + 1;
      this.unjudged.set(rules.message, { reason: rules.reason, count });
      return undefined;
    }
    this.last = { prefix: `${origin}/`, rules };
    return rules;
  }

  /** Whether that is a failure goes by the reason, unless `failed` says. */
  noteGaps(
    what: 'sitemap-urls' | 'listed-urls' | 'alternates' | 'sitemap-images',
    failed?: true,
  ): void {
    for (const { reason, count } of this.unjudged.values()) {
      this.context.findings.declined(gap(what, { count }), reason, failed);
    }
  }
}
