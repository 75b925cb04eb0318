import { blockedPathOf, siteClosureOf } from '../../analysis/access.ts';
import type { Dialect } from '../../crawlers/dialects.ts';
import type { Rules } from '../../match/internal.ts';
import type { BudgetedReader } from './readers.ts';

/** How a crawler is kept from the whole site, or from all but a few single pages and files. */
interface SiteBlock {
  /** The Disallow that closes the site. */
  readonly line: number;
  /** A path that it blocks. */
  readonly example: string;
  /** The Allow lines that take effect. */
  readonly exceptions: readonly number[];
}

// Crawlers that share a group share its rules, and so the answer.
const known = new WeakMap<Rules, SiteBlock | undefined>();

export function siteBlockFor({ rules, dialect }: BudgetedReader): SiteBlock | undefined {
  if (!rules) return undefined;
  if (!known.has(rules)) known.set(rules, siteBlockIn(rules, dialect));
  return known.get(rules);
}

function siteBlockIn(rules: Rules, dialect: Dialect): SiteBlock | undefined {
  const closure = siteClosureOf(rules);
  const example = closure && blockedPathOf(rules, dialect);
  if (!closure?.blocking || !example) return undefined;
  return {
    line: closure.blocking.line,
    example,
    exceptions: closure.exceptions.map(({ line }) => line),
  };
}
