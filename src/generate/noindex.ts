import { lineBlocking } from '../analysis/claim.ts';
import { profileOf } from '../crawlers/agent.ts';
import { ESSENTIAL_CRAWLERS } from '../crawlers/main-crawlers.ts';
import { rulesFor } from '../match/internal.ts';
import { patternOfText } from '../match/pattern.ts';
import type { Robots } from '../match/robots.ts';
import { type Place, type Placed, placedEach, type RobotsConfig } from './config.ts';
import { refuse } from './findings.ts';
import { patternValue } from './values.ts';

/** The config's `noindex` patterns, encoded as rules are. */
export function noindexPatterns(config: RobotsConfig, site: string | undefined): Placed[] {
  return placedEach(config.noindex, ['noindex']).map((each) => {
    const value = patternValue(each, site);
    if (value === '') refuse(each.place, 'empty');
    return { value, place: each.place };
  });
}

/** A crawler never sees the noindex of a page that it may not fetch, so the page can stay listed. */
export function checkNoindex(
  patterns: readonly Placed[],
  robots: Robots,
  placeOfLine: (line: number) => Place | undefined,
): void {
  for (const agent of patterns.length > 0 ? ESSENTIAL_CRAWLERS : []) {
    const profile = profileOf(agent);
    const rules = rulesFor(robots, profile);
    for (const { value, place } of patterns) {
      const line = lineBlocking(rules, patternOfText(value, profile.dialect));
      if (line === undefined) continue;
      const by = placeOfLine(line) ?? ['rules'];
      refuse(place, 'noindex-disallowed', { pattern: value, by, agent });
    }
  }
}
