import type { CountedDiff } from '../analysis/url-tally.ts';
import type { Severity } from '../lint/rule.ts';
import type { RuleLine } from '../match/policy.ts';
import type { DiffView } from '../report/diff-view.ts';
import type { CrawlSummary } from './crawl/summary.ts';
import type { KindId } from './kinds.ts';
import type { VerdictReason } from './messages.ts';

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
  /** The origin at which the draft will be live, if that is not `site`. */
  readonly liveSite?: string;
  /** The report's heading, and a covering note. Both are plain text. */
  readonly title?: string;
  readonly note?: string;
  readonly verdict: AuditVerdict;
  /** Present if the listed URLs have weights. */
  readonly traffic?: ListedTraffic;
  /** How the lists were read where there was a choice, such as which period is the weight. */
  readonly listNotes?: readonly string[];
  /** Present with a draft. */
  readonly comparison?: Comparison;
  /** The content of `pages` pages was asked for, out of at least `of` that are known. */
  readonly sample: { readonly pages: number; readonly of: number };
  /** Present if links were followed. */
  readonly crawl?: CrawlSummary;
  /** Whether pages that robots.txt closes to robotskit were fetched too. */
  readonly owner: boolean;
  /** The crawler whose User-Agent header was sent. */
  readonly fetchAs?: string;
  /** Whether the audit was stopped before its end. */
  readonly interrupted: boolean;
  /** Worst first. What a draft fixes is in `comparison`. */
  readonly findings: readonly Finding[];
  readonly notChecked: readonly Gap[];
  /** All the distinct URLs in the sitemaps. */
  readonly totals: Tally;
  /** The same by folder, largest first: at most 50, blocked ones by preference, and `(other)`. */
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

/** The audit in a sentence or two. */
export interface AuditVerdict {
  /** `incomplete` means that a part failed, whatever was found in the rest. Only `ok` is green. */
  readonly level: 'incomplete' | 'error' | 'warning' | 'ok';
  readonly message: string;
}

/** How much of the listed URLs' weight is blocked, by the draft if there is one. */
export interface ListedTraffic {
  /** The name of the first kind of weight, as the list spells it. `message` has every kind. */
  readonly column: string;
  /** The distinct listed URLs that were judged, by the draft if there is one, and their weight. */
  readonly urls: number;
  readonly total: number;
  /** One for each crawler, with the URLs that were seen to redirect to a blocked one. */
  readonly blocked: readonly { agent: string; urls: number; weight: number }[];
  /** The traffic at risk, in a sentence. */
  readonly message: string;
}

/** A draft against the live file. */
export interface Comparison {
  readonly state: 'differs' | 'same' | 'not-compared';
  /** The state in a sentence, with the reason if the files were not compared. */
  readonly message: string;
  /** For every crawler, with the URLs of the sitemaps, the list and the pages counted. */
  readonly diff?: CountedDiff;
  /** The same in words. */
  readonly view?: DiffView;
  /** The Sitemap lines that only the live file has, and those that only the draft has. */
  readonly sitemaps: { readonly removed: readonly string[]; readonly added: readonly string[] };
  /** What is wrong today and not with the draft. Their rules and lines are the live file's. */
  readonly fixed: readonly Finding[];
}

/** Whether the draft causes a case, leaves it as it is, or ends it. */
export type CaseChange = 'new' | 'existing' | 'fixed';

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
  /** Present if a draft was compared with the live file. */
  readonly change?: CaseChange;
  /** How many distinct URLs there are, for any of the crawlers; or cases, if they are not URLs. */
  readonly count: number;
  /** The same for each of `agents`. */
  readonly counts: readonly { readonly agent: string; readonly count: number }[];
  /** The deciding rules, by how much they block. At most 100. */
  readonly rules: readonly RuleCount[];
  /** The weight of those URLs in the list, if it has weights. */
  readonly weight?: number;
  /** `count` is out of this many sampled or crawled pages, and not out of the whole site. */
  readonly sampled?: number;
  /** Whether the home page is among the URLs. */
  readonly home?: true;
  /** Up to 20 of them. */
  readonly examples: readonly Example[];
}

export interface RuleCount extends Pick<Example, 'file'> {
  readonly rule: RuleLine;
  readonly count: number;
  readonly weight?: number;
}

/** One case of a finding. */
export interface Case extends Example {
  readonly id: KindId | `lint/${string}`;
  readonly severity: Severity;
  readonly agents: readonly string[];
  /** With a draft, a case that does not say is `existing`. */
  readonly change?: CaseChange;
}

export interface Example {
  readonly url?: string;
  /** What is particular to this case. */
  readonly detail?: string;
  /** The line that decides. */
  readonly rule?: RuleLine;
  /** The address of the robots.txt that holds `rule`, if that is another site's. */
  readonly file?: string;
  /** The URL's weight in the list. */
  readonly weight?: number;
  /** A few of the pages that link to the URL, and how many were seen to. */
  readonly linkedFrom?: readonly string[];
  readonly linkCount?: number;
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
  readonly source: 'home' | 'sitemap' | 'list' | 'crawl';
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
  /** The page has a noindex for this crawler, whether or not robots.txt lets it be seen. */
  readonly noindex?: true;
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
  /** For an index, how many sitemaps it lists. */
  readonly sitemaps?: number;
  /** The first thing that is wrong with it. */
  readonly problem?: string;
}

export interface RuleUsage extends RuleLine {
  /** The line as the file spells it, less its comment. */
  readonly text: string;
  /** The crawlers that read this line. */
  readonly agents: readonly string[];
  /** How many of the site's URLs it decides for at least one of them. */
  readonly urls: number;
  readonly example?: string;
}
