import type { Crawler } from '../crawlers/crawler.ts';
import type { RuleLine } from '../match/policy.ts';
import type { LogFinding } from './messages.ts';

export interface LogExample {
  /** The path and query, cut at 300 characters. */
  readonly url: string;
  readonly time: string;
  /** The server's answer. */
  readonly status: number | null;
  readonly file: string;
  readonly line: number;
  /** The deciding rule; `null` if none matches. */
  readonly rule: RuleLine | null;
}

export interface LogPace {
  /** The seconds that the file asks for, or the crawler's own maximum if that is less. */
  readonly crawlDelay: number;
  readonly heeds: Crawler['crawlDelay'];
  /** Requests that surely came too soon; `null` if the delay is under a timestamp's one second. */
  readonly tooSoon: number | null;
  /** False if memory ran out, so that `tooSoon` covers only some of the requests. */
  readonly complete: boolean;
}

/** The requests whose verdict one line of the draft changes. */
export interface DraftChange {
  readonly change: 'cut-off' | 'opened';
  /** The draft's rule for what is cut off, and today's rule for what is opened. */
  readonly rule: RuleLine;
  requests: number;
  readonly examples: LogExample[];
}

export interface LogCrawler {
  readonly name: string;
  /** Whether it is in the registry. Any other is judged by the token in its header. */
  readonly known: boolean;
  readonly obeys: Crawler['obeys'];
  readonly requests: number;
  /** How many of them were for /robots.txt. */
  readonly robotsTxt: number;
  /** How many of them the file blocks. */
  readonly broke: number;
  readonly examples: LogExample[];
  /** `null` without a Crawl-delay. */
  readonly pace: LogPace | null;
  readonly draft?: { cutOff: number; opened: number; changes: DraftChange[] } | undefined;
}

export interface RuleHits extends RuleLine {
  /** The crawlers' requests that it decided. */
  hits: number;
}

export interface UnreadableLine {
  readonly file: string;
  readonly line: number;
  readonly code: LogFinding['code'];
  readonly problem: string;
  readonly text: string;
}

/** Each line that is not blank is counted in exactly one of these. */
export interface LineCounts {
  crawlers: number;
  /** Crawlers that `agents` leaves out. */
  otherCrawlers: number;
  browsers: number;
  noUserAgent: number;
  /** Such as `"-"`, a TLS handshake or `OPTIONS *`. */
  noUrl: number;
  otherHosts: number;
  unreadable: number;
}

export interface LogReport {
  /** Whether every line was read, and judged if it may belong to the site. */
  readonly complete: boolean;
  readonly lines: LineCounts;
  readonly from: string | null;
  readonly to: string | null;
  /** Those that broke the rules most often come first. */
  readonly crawlers: LogCrawler[];
  readonly rules: RuleHits[];
  /** The first few hosts whose lines were left out. */
  readonly otherHosts: string[];
  /** The first few of each file. */
  readonly unreadable: UnreadableLine[];
  /** What else made the report incomplete. */
  readonly problems: string[];
  readonly notes: string[];
  /** `problems` and `notes` as codes and values. */
  readonly findings: { problems: LogFinding[]; notes: LogFinding[] };
}

export const isoTime = (seconds: number): string =>
  new Date(seconds * 1000).toISOString().replace('.000', '');
