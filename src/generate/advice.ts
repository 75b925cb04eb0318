import { dialects } from '../crawlers/dialects.ts';
import { findCrawler } from '../crawlers/registry.ts';
import { lint } from '../lint/lint.ts';
import { namesInValue } from '../match/agent-names.ts';
import type { Place } from './config.ts';
import { type Finding, findingAt } from './findings.ts';
import type { PlannedGroup } from './groups.ts';

/** The config settles these, or the generator has its own finding for them. */
const SETTLED = [
  'agent-name-cut',
  'ai-search-blocked',
  'crawlers-disagree',
  'joined-paths',
  'rules-not-inherited',
];
/** These give only `info`, which is not shown, and their proofs are most of the linter's work. */
const TIDYING = ['duplicate-rule', 'redundant-rule', 'trailing-wildcard'];
const MAX_OF_ONE_RULE = 5;

/** What the linter finds in the output, told in terms of the config. */
export function adviceOn(
  text: string,
  site: string | undefined,
  named: readonly PlannedGroup[],
  placeOfLine: (line: number) => Place | undefined,
): Finding[] {
  const rules = Object.fromEntries([...SETTLED, ...TIDYING].map((name) => [name, false]));
  const counts = new Map<string, number>();
  const url = site && new URL('/robots.txt', site).href;
  const found = lint(text, { rules, url }).filter(({ rule, severity }) => {
    counts.set(rule, (counts.get(rule) ?? 0) + Number(severity !== 'info'));
    return severity !== 'info' && (counts.get(rule) ?? 0) <= MAX_OF_ONE_RULE;
  });
  const advice = found.map((each) => findingAt(placeOfLine(each.line) ?? ['rules'], 'lint', each));
  return advice.concat(named.flatMap(warningsOnNames));
}

/** `base` is the site with its path. */
export function adviceOnSite(base: string | undefined): Finding[] {
  if (base === undefined) return [];
  const { origin, pathname } = new URL(base);
  return pathname === '/' ? [] : [findingAt(['site'], 'site-has-path', { origin, path: pathname })];
}

/** A known crawler answers to its name, however odd. */
function warningsOnNames({ agents }: PlannedGroup): Finding[] {
  return agents.flatMap(({ value, place }) => {
    const [token] = namesInValue(value, dialects.google);
    if (token === value || findCrawler(value)) return [];
    return findingAt(place, 'name-cut-short', { name: value, token });
  });
}
