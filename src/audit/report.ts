import type { Severity } from '../lint/rule.ts';
import type { RuleLine } from '../match/policy.ts';
import type { KindId, VerdictReason } from './messages.ts';

/** What an audit found. It is plain data, of bounded size, and is what `--format json` prints. */
export interface AuditReport {
  /** Raised when a field is removed or changes its meaning. */
  readonly version: 1;
  /** The origin that was audited. */
  readonly site: string;
  /** When the audit began, in ISO 8601. */
  readonly date: string;
  /** The crawlers that were judged. Every list with one item for each crawler is in this order. */
  readonly agents: readonly string[];
  /** The name of the draft that was judged in place of the live file. */
  readonly draft?: string;
  /** Whether pages that robots.txt closes to robotskit were fetched too. */
  readonly owner: boolean;
  /** The crawler whose User-Agent header was sent. */
  readonly fetchAs?: string;
  /** Whether the audit was stopped before its end. */
  readonly interrupted: boolean;
  /** Worst first. */
  readonly findings: readonly Finding[];
  readonly notChecked: readonly Gap[];
  /** All the URLs in the sitemaps. */
  readonly totals: Tally;
  /** The same by folder, largest first. There are at most 50, and then `(other)`. */
  readonly sections: readonly Section[];
  readonly pages: readonly AuditedPage[];
  /** The site's own live file comes first. */
  readonly copies: readonly Copy[];
  /** The first 1,000 of `sitemapCount`. */
  readonly sitemaps: readonly SitemapSummary[];
  readonly sitemapCount: number;
  /** The Allow and Disallow lines that apply to the crawlers, in the file's order. */
  readonly rules: readonly RuleUsage[];
}

export interface Finding {
  /** What kind it is, such as `sitemap-url-blocked`, or `lint/` and the name of a lint rule. */
  readonly id: string;
  readonly severity: Severity;
  /** What is wrong, in plain words. */
  readonly message: string;
  /** What to do about it. */
  readonly advice?: string;
  /** Whom it concerns. It is empty if it is not about particular crawlers. */
  readonly agents: readonly string[];
  /** How many cases there are. */
  readonly count: number;
  /** Up to 20 of them. */
  readonly examples: readonly Example[];
}

/** One case of a finding. */
export interface Case extends Example {
  readonly id: KindId | `lint/${string}`;
  readonly severity: Severity;
  readonly agents: readonly string[];
}

export interface Example {
  readonly url?: string;
  /** What is particular to this case. */
  readonly detail?: string;
  /** The line that decides. */
  readonly rule?: RuleLine;
  /** The address of the robots.txt that holds `rule`, if that is another site's. */
  readonly file?: string;
}

/** Something that the audit did not look at. */
export interface Gap {
  /** Why not, such as `closed-by-rule` or `interrupted`. */
  readonly code: string;
  /** What `message` is made from. */
  readonly values?: object | undefined;
  /** What, and why not. */
  readonly message: string;
  /** True if it tried and could not, and false if it was not asked or allowed to. */
  readonly failed: boolean;
}

export interface Tally {
  readonly urls: number;
  /** One number for each crawler. */
  readonly open: readonly number[];
  readonly blocked: readonly number[];
}

export interface Section extends Tally {
  /** `/blog/`, `/` for pages in no folder, another site's origin, or `(other)`. */
  readonly name: string;
}

export interface AuditedPage {
  readonly url: string;
  readonly source: 'home' | 'sitemap' | 'list';
  /** Of the last response. Without one, `problem` says why. */
  readonly status?: number;
  readonly problem?: string;
  /** Where it redirects to, hop by hop. */
  readonly redirects: readonly string[];
  readonly canonical?: string;
  /** One for each crawler. */
  readonly verdicts: readonly PageVerdict[];
}

export interface PageVerdict {
  readonly agent: string;
  /** Whether robots.txt lets the crawler fetch the page; `null` if that is not known. */
  readonly canFetch: boolean | null;
  /**
   * `url-only`: the page is blocked, so its address can be listed but not its content.
   * `not-applicable`: the crawler serves no search engine, as one for AI training does not.
   */
  readonly canIndex: 'yes' | 'no' | 'url-only' | 'unknown' | 'not-applicable';
  /** The reason for both. */
  readonly code: VerdictReason['code'];
  /** The same in plain words. */
  readonly why: string;
  /** The line that decides `canFetch`. */
  readonly rule?: RuleLine;
}

/** The robots.txt of the site, or of its http, https, www or bare-domain twin. */
export interface Copy {
  readonly url: string;
  /**
   * `main`: the site's own. `redirects`: it leads to the main file. `same`, `different` and
   * `unknown`: the outcome of the proof. `absent`: nothing is served on that origin.
   */
  readonly state: 'main' | 'redirects' | 'same' | 'different' | 'unknown' | 'absent';
  readonly status?: number;
  /** In plain words. */
  readonly detail: string;
}

export interface SitemapSummary {
  readonly url: string;
  /** How many page URLs it lists. */
  readonly urls: number;
  /** The first thing that is wrong with it. */
  readonly problem?: string;
}

export interface RuleUsage extends RuleLine {
  /** The crawlers that read this line. */
  readonly agents: readonly string[];
  /** How many of the site's URLs it decides for at least one of them. */
  readonly urls: number;
  readonly example?: string;
}
