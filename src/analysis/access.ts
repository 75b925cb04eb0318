import { END } from '../match/pattern.ts';
import type { RuleIndex } from '../match/rule-index.ts';
import { FILLER, instancesOf } from './instances.ts';

/**
 * `mostly-closed` blocks everything but single pages, a page's assets and files such as ads.txt.
 * A file that closes the site and then opens whole sections is an allow-list, and is `limited`.
 */
export type Access = 'shut-out' | 'mostly-closed' | 'limited' | 'free';

export interface AccessFinding {
  readonly access: Access;
  /** The rank of the broadest Disallow rule that takes effect, unless all is free. */
  readonly blockingRank: number | undefined;
  /** Where that rule closes the whole site, the ranks of the Allow rules that take effect, in file order. */
  readonly exceptionRanks: readonly number[];
}

/** Whether the rules block every URL (`/robots.txt` aside), nearly all, some, or none. */
export function accessOf(rules: RuleIndex): AccessFinding {
  const ofAnyPath = rules.winner(`/${FILLER}`, 0);
  if (rules.allows(ofAnyPath)) {
    const blockingRank = broadestDisallow(rules);
    const access = blockingRank === undefined ? 'free' : 'limited';
    return { access, blockingRank, exceptionRanks: [] };
  }
  const exceptionRanks = effectiveAllows(rules);
  const isAllowList = exceptionRanks.some((rank) => opensSection(rules.patternOf(rank)));
  const access = isAllowList ? 'limited' : exceptionRanks.length > 0 ? 'mostly-closed' : 'shut-out';
  return { access, blockingRank: ofAnyPath, exceptionRanks };
}

/** Undefined unless the rules close the whole site, or all but single pages and files. */
export function siteClosureOf(rules: RuleIndex): AccessFinding | undefined {
  // One verdict spares nearly every file the whole analysis.
  if (rules.isAllowed(`/${FILLER}`, 0)) return undefined;
  const finding = accessOf(rules);
  return finding.access === 'limited' ? undefined : finding;
}

/**
 * A rule decides some URL just when it decides its own most general instance, since whatever else
 * matches that instance matches all of the rule's URLs. Line 0 is the dialect's rule for /robots.txt.
 */
function takesEffect(rules: RuleIndex, rank: number): boolean {
  if (rules.lineOf(rank) === 0) return false;
  return instancesOf(rules.patternOf(rank)).some((path) => rules.winner(path, 0) === rank);
}

/** One for each line, though a dialect may derive two rules from it. */
function effectiveAllows(rules: RuleIndex): number[] {
  const byLine = new Map<number, number>();
  for (let rank = rules.size - 1; rank >= 0; rank--) {
    if (rules.allows(rank) && takesEffect(rules, rank)) byLine.set(rules.lineOf(rank), rank);
  }
  return [...byLine].sort(([a], [b]) => a - b).map(([, rank]) => rank);
}

function broadestDisallow(rules: RuleIndex): number | undefined {
  let broadest: number | undefined;
  let least = Number.POSITIVE_INFINITY;
  // Short rules rank last, so few candidates need to be tried.
  for (let rank = rules.size - 1; rank >= 0; rank--) {
    if (rules.allows(rank)) continue;
    const narrowness = narrownessOf(rules.patternOf(rank));
    const isEarlier = rules.lineOf(rank) < rules.lineOf(broadest ?? rank);
    if ((narrowness < least || (narrowness === least && isEarlier)) && takesEffect(rules, rank)) {
      [broadest, least] = [rank, narrowness];
    }
  }
  return broadest;
}

/** Sections come before single pages, then shallow paths before deep ones, then short before long. */
function narrownessOf(pattern: string): number {
  const literal = pattern.replaceAll('*', '');
  const depth = literal.match(/[/?&][^/?&]/g)?.length ?? 0;
  return (isOnePage(pattern) ? 2 ** 40 : 0) + Math.max(depth, 1) * 2 ** 20 + literal.length;
}

const FILE_NAME = /\.[a-z][a-z\d]{1,4}$/i;

function isOnePage(pattern: string): boolean {
  const stem = pattern.replace(/\*$/, '');
  return !stem.includes('*') && (stem.endsWith(END) || FILE_NAME.test(stem));
}

/** What real files leave open on a closed site, none of which is content to be found by search. */
const NOT_CONTENT = [
  /^\/\?(?!\*?\w)/,
  /\.(css|m?js|json|xml|txt|ico|png|jpe?g|gif|svg|webp|avif|woff2?|ttf|eot|gz)(?=[*?]|$)/i,
  /\/(\.well-known|apple-app-site-association|favicon|sitemap)/i,
  /\/(assets|static|_next|build|dist|css|styles|js|(java)?scripts|fonts|images|img|wp-(content|includes))(?=[/*?.]|$)/i,
  /\/(log-?in|sign[-_]?(in|up)|register|forgot[-_]?password)(?=[/*?.]|$)/i,
];

function opensSection(pattern: string): boolean {
  const printed = pattern.replace(END, '');
  return !isOnePage(pattern) && !NOT_CONTENT.some((kind) => kind.test(printed));
}
