import { siteClosureOf } from '../../analysis/access.ts';
import { Examples } from '../../analysis/examples.ts';
import { FILLER } from '../../analysis/instances.ts';
import { listed } from '../../common/words.ts';
import type { Dialect } from '../../crawlers/dialects.ts';
import type { RuleIndex } from '../../match/rule-index.ts';
import { mayCrawl } from './example-paths.ts';
import type { Reader } from './readers.ts';

/** How a crawler is kept from the whole site, or from all but a few single pages and files. */
export interface SiteBlock {
  /** The Disallow that closes the site. */
  readonly line: number;
  /** A path that it blocks. */
  readonly example: string;
  /** The Allow lines that take effect. */
  readonly exceptions: readonly number[];
}

// Crawlers that share a group share its rules, and so the answer.
const known = new WeakMap<RuleIndex, SiteBlock | undefined>();

export function siteBlockFor({ rules, dialect }: Reader): SiteBlock | undefined {
  if (!rules) return undefined;
  if (!known.has(rules)) known.set(rules, siteBlockIn(rules, dialect));
  return known.get(rules);
}

function siteBlockIn(rules: RuleIndex, dialect: Dialect): SiteBlock | undefined {
  const closure = siteClosureOf(rules);
  if (!closure) return undefined;
  const { blockingRank = 0, exceptionRanks } = closure;
  const examples = new Examples(dialect, () => '');
  const example = examples.find(`/${FILLER}`, (path) => !rules.isAllowed(path, 0));
  if (example === undefined) return undefined;
  const exceptions = exceptionRanks.map((rank) => rules.lineOf(rank));
  return { line: rules.lineOf(blockingRank), example, exceptions };
}

const MAX_LINES_LISTED = 5;

/** What follows the crawler's name in a message. */
export function describeSiteBlock({ example, exceptions }: SiteBlock): string {
  const lines = listed(exceptions.map(String), MAX_LINES_LISTED);
  const allows = exceptions.length > 1 ? `lines ${lines} allow` : `line ${lines} allows`;
  const rest = exceptions.length > 0 ? ` but what ${allows}` : '';
  return `${mayCrawl(false, example)} or any other page${rest}`;
}
