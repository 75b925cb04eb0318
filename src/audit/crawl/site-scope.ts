import type { AuditContext } from '../context.ts';
import { twinsOf } from '../copies.ts';
import type { SiteRules } from '../judge.ts';
import { Declined } from '../requests.ts';
import { moved, originPartOf } from '../url-key.ts';

/** Which links are to the audited site, and where their pages are fetched. */
export class SiteScope {
  private readonly context: AuditContext;
  private readonly origins: Set<string>;
  /** The audited origin, and the one that its home page redirects to if that is the site's too. */
  private readonly followed = new Map<string, SiteRules>();

  constructor(context: AuditContext) {
    const { origin, liveOrigin } = context.plan;
    this.context = context;
    this.origins = new Set([origin, liveOrigin].flatMap((each) => [each, ...twinsOf(each)]));
  }

  /** Takes the origin of the home page. Another site's, such as a login service's, is ignored. */
  async addHome(origin: string): Promise<void> {
    const rules = await this.context.judge.rulesOf(origin);
    if (rules instanceof Declined || !(rules.isMain || this.origins.has(origin))) return;
    this.origins.add(origin);
    this.followed.set(origin, rules);
  }

  has(url: string): boolean {
    return this.origins.has(originPartOf(url));
  }

  /** A staging site names its pages by their future address. This gives their present one. */
  staged(url: string): string {
    const { origin, liveOrigin } = this.context.plan;
    return moved(url, liveOrigin, origin);
  }

  /** Nothing for a link that a crawl does not follow. */
  addressToFetch(link: string): string | undefined {
    const url = this.staged(link);
    return this.followed.has(originPartOf(url)) ? url : undefined;
  }

  mayFetch(url: string): boolean {
    return this.followed.get(originPartOf(url))?.mayFetch(url) ?? false;
  }
}
